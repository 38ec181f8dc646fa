#include "elbowroom/placement.hpp"

#include <algorithm>
#include <cmath>

#include "core/convex.hpp"
#include "elbowroom/error.hpp"
#include "place/footprint.hpp"
#include "place/nearest.hpp"
#include "place/obstacle_index.hpp"

namespace elbowroom {
namespace {

/// The collision space of one shape, built for one window after another.
class LocalSpace {
 public:
  LocalSpace(const Shape& shape, const Obstacles& obstacles, const FitOptions& options)
      : footprint_(shape), obstacles_(obstacles.index()), options_(options) {
    if (shape.size() == 0) throw Error("the shape to place is empty");
    for (const double value : {options.clearance, options.tolerance.value_or(0)}) {
      if (!(value >= 0 && value < infinity)) throw Error("a clearance or tolerance is negative or not finite");
    }
  }

  /// Sums the obstacles that matter for the positions `origin + window`. Working from a nearby origin keeps the
  /// precision at map coordinates.
  void build(Point origin, const Box& window) {
    const Box& own = footprint_.bounds();
    const Box swept = Box{window.min + own.min, window.max + own.max}.shifted(origin).grown(1.5 * options_.clearance);
    double largest = std::max({magnitude(swept), magnitude(own), magnitude({origin, origin})});
    const double slack = rounding_at(largest);
    space.clear();
    for (const ObstacleIndex* index : {&obstacles_, options_.inside ? &options_.inside->index() : nullptr}) {
      if (index == nullptr) continue;
      index->find(swept.grown(slack), parts_);
      for (const std::uint32_t part : parts_) {
        const double margin = options_.clearance + index->traits(part).radius;
        footprint_.block({index->corners(part), -origin, margin}, window.grown(slack), space);
        largest = std::max(largest, magnitude(bounds(index->corners(part))));
      }
    }
    tolerance = options_.tolerance.value_or(rounding_at(largest));
  }

  [[nodiscard]] bool swallowed(Point position) const {
    const Shape& shape = footprint_.shape();
    for (std::size_t piece = 0; options_.inside && piece < shape.size(); ++piece) {
      const Point probe = middle_of(shape.piece(piece)) + position;
      if (options_.inside->index().misses({probe, probe})) return true;
    }
    return obstacles_.swallows(shape, position);
  }
  /// A length at which the shape, with its margin, is neither a speck nor the whole.
  [[nodiscard]] double scale() const {
    return distance(footprint_.bounds().min, footprint_.bounds().max) + options_.clearance;
  }

  CollisionSpace space;
  double tolerance = 0;

 private:
  Footprint footprint_;
  const ObstacleIndex& obstacles_;
  FitOptions options_;
  std::vector<std::uint32_t> parts_;
};

/// Calls `visit(gap, distance to the gap's origin)` for the free parts of a guide, in order, until it returns false.
template <class Visit>
void walk_guide(const Shape& shape, const Obstacles& obstacles, std::span<const Point> guide, const FitOptions& options,
                Visit visit) {
  require_finite(guide, "the guide");
  if (guide.empty()) throw Error("the guide has no points");
  LocalSpace local(shape, obstacles, options);
  std::vector<Cut> cuts;
  std::vector<Track> gaps;
  double travelled = 0;
  for (std::size_t i = 0; i == 0 || i + 1 < guide.size(); ++i) {
    const Track whole = Track::along({guide[i], guide[std::min(i + 1, guide.size() - 1)]});
    const double size = whole.stretch.to;
    if (!(size < infinity)) throw Error("the guide is too long to measure");
    // The box round a long, slanting segment would catch obstacles that are nowhere near it.
    const double worthwhile = std::min(size / (4 * local.scale()), static_cast<double>(obstacles.index().size()) / 16);
    const double legs = std::floor(worthwhile) + 1;
    for (double leg = 0; leg < legs; leg += 1) {
      const Track track{{}, whole.heading, {size * (leg / legs), size * ((leg + 1) / legs)}};
      local.build(whole.origin, bounds(Segment{track.at(track.stretch.from), track.at(track.stretch.to)}));
      cuts.clear();
      gaps.clear();
      local.space.cut(track, local.tolerance, cuts);
      add_gaps(track, cuts, gaps);
      for (Track& gap : gaps) {
        gap.origin = whole.origin;
        if (local.swallowed(gap.at((gap.stretch.from + gap.stretch.to) / 2))) continue;
        if (!visit(gap, travelled)) return;
      }
    }
    travelled += size;
  }
}

}  // namespace

std::vector<Stretch> free_stretches(const Shape& shape, const Obstacles& obstacles, std::span<const Point> guide,
                                    const FitOptions& options) {
  std::vector<Stretch> stretches;
  walk_guide(shape, obstacles, guide, options, [&](const Track& gap, double travelled) {
    const Stretch stretch{travelled + gap.stretch.from, travelled + gap.stretch.to};
    if (stretches.empty() || stretches.back().to < stretch.from) stretches.push_back(stretch);
    stretches.back().to = stretch.to;
    return true;
  });
  return stretches;
}

std::optional<Point> first_free(const Shape& shape, const Obstacles& obstacles, std::span<const Point> guide,
                                const FitOptions& options) {
  std::optional<Point> first;
  walk_guide(shape, obstacles, guide, options, [&](const Track& gap, double /*travelled*/) {
    first = gap.at(gap.stretch.from);
    return false;
  });
  return first;
}

std::optional<Point> nearest_free(const Shape& shape, const Obstacles& obstacles, Point target, double reach,
                                  const FitOptions& options) {
  require_finite({&target, 1}, "the target");
  if (!(reach >= 0)) throw Error("the reach is negative or not a number");
  LocalSpace local(shape, obstacles, options);
  NearestSearch search;
  const NearestSearch::Judge judge = [&](Point offset, std::vector<Slab>& /*blocker*/) {
    return local.swallowed(target + offset) ? NearestSearch::Verdict::swallowed : NearestSearch::Verdict::good;
  };
  // Doubling the radius keeps the work in proportion to the obstacles that are nearer than the answer.
  for (double radius = std::min(reach, local.scale() / 2); radius < infinity; radius = std::min(reach, 2 * radius)) {
    local.build(target, Box{{}, {}}.grown(radius));
    if (const auto offset = search.find(local.space, {}, radius, local.tolerance, judge)) return target + *offset;
    if (radius == reach) break;
  }
  return std::nullopt;
}

}  // namespace elbowroom
