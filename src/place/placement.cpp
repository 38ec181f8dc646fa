#include "elbowroom/placement.hpp"

#include <algorithm>
#include <cmath>

#include "core/checkpoint.hpp"
#include "core/convex.hpp"
#include "elbowroom/error.hpp"
#include "place/rim_search.hpp"

namespace elbowroom {
namespace {

/// Calls `visit(gap, distance to the gap's origin)` for the free parts of a guide, in order, until it returns false.
template <class Visit>
void walk_guide(Blockers& blockers, std::span<const Point> guide, Visit visit) {
  require_finite(guide, "the guide");
  if (guide.empty()) throw Error("the guide has no points");
  GapFinder finder(blockers);
  double travelled = 0;
  for (std::size_t i = 0; i == 0 || i + 1 < guide.size(); ++i) {
    const Segment segment{guide[i], guide[std::min(i + 1, guide.size() - 1)]};
    const Track whole = Track::along(segment);
    const double size = whole.stretch.to;
    if (!(size < infinity)) throw Error("the guide is too long to measure");
    // The box round a long, slanting segment would catch obstacles that are nowhere near it.
    const double worthwhile = std::min(size / (4 * blockers.scale()), static_cast<double>(blockers.part_count()) / 16);
    const double legs = std::floor(worthwhile) + 1;
    for (double leg = 0; leg < legs; leg += 1) {
      const Track track{{}, whole.heading, {size * (leg / legs), size * ((leg + 1) / legs)}};
      blockers.build(whole.origin, bounds(track.ends()));
      for (Track gap : finder.gaps(track, {segment}, blockers.space())) {
        gap.origin = whole.origin;
        if (blockers.swallowed(gap.middle())) continue;
        if (!visit(gap, travelled)) return;
      }
    }
    travelled += size;
  }
}

/// A free position, and how far it is from a target or along a guide.
struct Spot {
  Point position;
  double distance = 0;
};

std::optional<Spot> first_spot(Blockers& blockers, std::span<const Point> guide) {
  std::optional<Spot> first;
  walk_guide(blockers, guide, [&](const Track& gap, double travelled) {
    first = {gap.at(gap.stretch.from), travelled + gap.stretch.from};
    return false;
  });
  return first;
}

std::optional<Spot> nearest_spot(const Shape& shape, const Obstacles& obstacles, Point target, double reach,
                                 const FitOptions& options) {
  require_finite({&target, 1}, "the target");
  if (!(reach >= 0)) throw Error("the reach is negative or not a number");
  Blockers blockers(shape, obstacles, options);
  std::optional<Spot> best = first_spot(blockers, {&target, 1});
  RimSearch rim(blockers, target);
  if (blockers.extent().empty()) return best;
  const double furthest = std::min(reach, 2 * magnitude(blockers.extent().shifted(-target)));
  // Doubling the radius keeps the work in proportion to the obstacles that are nearer than the answer.
  for (double radius = blockers.scale() / 4; !best && radius < infinity; radius *= 2) {
    checkpoint();
    if (const std::optional<Point> step = rim.nearest(std::min(radius, furthest)))
      best = {target + *step, length(*step)};
    if (radius >= furthest) break;
  }
  if (!best || options.tolerance.value_or(0) <= blockers.rounding()) return best;

  // A wide tolerance is no reason to sink into an obstacle where there is room to touch it.
  reach = std::min(reach, best->distance + 4 * options.tolerance.value_or(0));
  const auto afloat = nearest_spot(shape, obstacles, target, reach, {options.clearance, std::nullopt, options.inside});
  return afloat ? afloat : best;
}

/// The lines count as one guide, and the steps between them as nothing.
std::optional<Spot> first_spot(const Shape& shape, const Obstacles& obstacles, const Lines& guide,
                               const FitOptions& options) {
  if (guide.empty()) throw Error("the guide has no points");
  Blockers blockers(shape, obstacles, options);
  double travelled = 0;
  for (std::size_t line = 0; line < guide.size(); ++line) {
    const std::span<const Point> points = guide[line];
    if (const auto spot = first_spot(blockers, points)) return Spot{spot->position, travelled + spot->distance};
    for (std::size_t i = 1; i < points.size(); ++i) travelled += distance(points[i - 1], points[i]);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Stretch> free_stretches(const Shape& shape, const Obstacles& obstacles, std::span<const Point> guide,
                                    const FitOptions& options) {
  Blockers blockers(shape, obstacles, options);
  std::vector<Stretch> stretches;
  walk_guide(blockers, guide, [&](const Track& gap, double travelled) {
    const Stretch stretch{travelled + gap.stretch.from, travelled + gap.stretch.to};
    if (stretches.empty() || stretches.back().to < stretch.from) stretches.push_back(stretch);
    stretches.back().to = stretch.to;
    return true;
  });
  return stretches;
}

std::optional<Point> first_free(const Shape& shape, const Obstacles& obstacles, std::span<const Point> guide,
                                const FitOptions& options) {
  Blockers blockers(shape, obstacles, options);
  const std::optional<Spot> spot = first_spot(blockers, guide);
  return spot ? std::optional(spot->position) : std::nullopt;
}

std::optional<Point> nearest_free(const Shape& shape, const Obstacles& obstacles, Point target, double reach,
                                  const FitOptions& options) {
  const std::optional<Spot> spot = nearest_spot(shape, obstacles, target, reach, options);
  return spot ? std::optional(spot->position) : std::nullopt;
}

std::optional<Placement> place(const Shape& shape, const Obstacles& obstacles, const Goal& goal,
                               const FitOptions& options) {
  if (goal.angles.empty()) throw Error("the list of angles is empty");
  std::optional<Placement> best;
  double record = infinity;
  for (const double angle : goal.angles) {
    if (!std::isfinite(angle)) throw Error("an angle is not finite");
    if (record < 0) continue;
    const Shape turned = shape.transformed(Transform::rotate(angle));
    const Point* target = std::get_if<Point>(&goal.where);
    const auto spot = target != nullptr ? nearest_spot(turned, obstacles, *target, record, options)
                                        : first_spot(turned, obstacles, std::get<Lines>(goal.where), options);
    if (!spot || spot->distance > record) continue;
    best = {spot->position, angle};
    // A later angle has to win by more than rounding.
    record = spot->distance - rounding_at(spot->distance + length(spot->position) + magnitude(bounds(shape.corners())));
  }
  return best;
}

std::vector<std::optional<Placement>> place_in_turn(std::span<const Shape> shapes, Obstacles obstacles,
                                                    const Goal& goal, const FitOptions& options) {
  std::vector<std::optional<Placement>> placements;
  for (const Shape& shape : shapes) {
    const std::optional<Placement> placement = placements.emplace_back(place(shape, obstacles, goal, options));
    if (!placement || placements.size() == shapes.size()) continue;
    ObstacleList placed;
    placed.add(shape.transformed(Transform::rotate(placement->angle)), placement->position);
    obstacles.add(std::move(placed));
  }
  return placements;
}

}  // namespace elbowroom
