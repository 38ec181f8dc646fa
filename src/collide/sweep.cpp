// Moving shapes and rays. A shape that moves along a line meets a piece where that line enters their difference.
#include <algorithm>

#include "collide/piece_pairs.hpp"
#include "core/convex.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

using namespace collision;

/// How far a ray from (0, 0) goes before it is in a box.
double distance_into(const Box& box, Point heading) {
  double entry = 0;
  double exit = infinity;
  for (const auto axis : {&Point::x, &Point::y}) {
    if (heading.*axis != 0) {
      const auto [near, far] = std::minmax({box.min.*axis / heading.*axis, box.max.*axis / heading.*axis});
      entry = std::max(entry, near);
      exit = std::min(exit, far);
    } else if (box.min.*axis > 0 || box.max.*axis < 0) {
      return infinity;
    }
  }
  return entry <= exit ? entry : infinity;
}

struct PairEntry {
  PiecePair pair;
  Entry entry;
};

/// The nearest of the entries that `enter` finds, for the pairs that come within `margin` on the way.
template <class Enter>
std::optional<PairEntry> first_entry(const PiecePairs& pairs, Point heading, double reach, double margin,
                                     const Enter& enter) {
  std::optional<PairEntry> first;
  double limit = std::min(reach, std::numeric_limits<double>::max());
  const auto rank = [&](const Box& box) { return distance_into(box.grown(margin), heading); };
  pairs.search(limit, rank, [&](PiecePair pair) {
    const std::optional<Entry> entry = enter(pair);
    if (entry && (first ? entry->distance < limit : entry->distance <= limit)) {
      first = {pair, *entry};
      limit = entry->distance;
    }
    return limit;
  });
  return first;
}

/// One shape that moves against one obstacle. Neither is empty.
class Sweep {
 public:
  Sweep(const Posed& shape, const Posed& obstacle, double length)
      : frame_(shape, obstacle),
        pairs_(frame_),
        // Each move ends on a rounded position, which may be that much too deep.
        tolerance_(frame_.tolerance + (taxi_length(shape.pose.position) + 4 * length) * 0x1p-50) {}
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  [[nodiscard]] std::optional<Impact> impact(Point step) const {
    const double reach = length(step);
    const Point heading = frame_.to_world().turn_back(step / reach);
    const auto first = first_entry(pairs_, heading, reach, frame_.radius() + skin(), [&](PiecePair pair) {
      return matters(pair, heading) ? enter(pairs_.difference(pair), heading, reach) : std::nullopt;
    });
    if (!first) return {};
    const auto [distance, normal] = first->entry;
    const Point on_b = pairs_.difference(first->pair).gap(heading * distance).on_b;
    return Impact{distance / reach, frame_.to_world()(on_b + normal * frame_.b.radius), frame_.world_normal(normal)};
  }

  /// Whether it is in a concave obstacle, or is concave and in one, by more than rounding.
  [[nodiscard]] bool sunk_among_pieces() const {
    if (frame_.both_convex()) return false;
    bool sunk = false;
    pairs_.search_near({}, frame_.radius(), [&](PiecePair pair) {
      sunk = pairs_.difference(pair).gap().width < frame_.radius() - 4 * skin();
      return sunk ? PiecePairs::done : frame_.radius();
    });
    return sunk;
  }

  /// The tiny move that undoes what rounding has sunk the shape by, before that can add up and catch on a seam.
  [[nodiscard]] Point lift() const {
    Point move;
    pairs_.search_near({}, frame_.radius() + skin(), [&](PiecePair pair) {
      if (!pairs_.is_inner(pair)) {
        const Difference difference = pairs_.difference(pair);
        const Gap gap = difference.gap(move);
        const double sunk = radius_of(difference) - gap.width;
        if (sunk > tolerance_ / 4 && sunk < 4 * skin()) move = move + gap.normal * sunk;
      }
      return frame_.radius() + skin();
    });
    return frame_.to_world().turn(move);
  }

 private:
  [[nodiscard]] double skin() const { return 4 * tolerance_; }

  /// A point or line that moves gets a skin. It would else slip between two walls, or stop on a line and forget from
  /// which side it came.
  [[nodiscard]] double radius_of(const Difference& difference) const {
    return difference.a().size() < 3 ? std::max(frame_.radius(), skin()) : frame_.radius();
  }

  /// Of the inner pieces, only a seam that moves lengthwise matters: a point could pass along it.
  [[nodiscard]] bool matters(PiecePair pair, Point heading) const {
    if (!pairs_.is_inner(pair)) return true;
    const Corners seam = frame_.a.corners(pair.a);
    if (frame_.b.pieces[pair.b].inner || seam.size() != 2 || frame_.b.corners(pair.b).size() > 2) return false;
    return std::abs(cross(frame_.a_to_b.turn(seam[1].at - seam[0].at), heading)) <= skin();
  }

  /// A move that never gets deeper than rounding is no impact. That is what lets a shape slide over a seam.
  [[nodiscard]] std::optional<Entry> enter(const Difference& difference, Point heading, double reach) const {
    const auto come_within = [&](double gap) {
      return gap > 0 ? difference.reach(heading, gap) : difference.pierce(heading, -gap);
    };
    const double radius = radius_of(difference);
    const Gap start = difference.gap();
    const std::optional<Entry> deep = come_within(std::min(radius, start.width) - tolerance_);
    if (!deep || deep->distance > reach + tolerance_) return {};
    if (start.width <= radius) return Entry{0, radius > skin() ? start.normal : deep->normal};
    const Entry entry = come_within(radius).value_or(*deep);
    return Entry{entry.distance, start.width <= radius + tolerance_ && radius == 0 ? deep->normal : entry.normal};
  }

  Frame frame_;
  PiecePairs pairs_;
  double tolerance_;
};

Posed shifted(Posed shape, Point step) {
  shape.pose.position = shape.pose.position + step;
  return shape;
}

void require_step(Point step) {
  if (!(taxi_length(step) <= largest_number)) throw Error("a step is not finite, or is beyond 1e100");
}

std::optional<Impact> first_impact(const Posed& shape, Point step, std::span<const Posed> walls) {
  std::optional<Impact> first;
  for (const Posed& wall : walls) {
    const std::optional<Impact> impact = sweep(shape, step, wall);
    if (impact && (!first || impact->share < first->share)) first = impact;
  }
  return first;
}

}  // namespace

std::optional<Impact> sweep(const Posed& shape, Point step, const Posed& obstacle) {
  require_step(step);
  if (Frame(shape, obstacle).either_empty() || step == Point{}) return {};
  const Sweep direct(shape, obstacle, length(step));
  const std::optional<Impact> impact = direct.impact(step);
  if (!impact || !direct.sunk_among_pieces()) return impact;
  // On its way out it may have to enter more pieces, so the whole shapes say which way is in.
  const std::optional<Contact> sunk = contact(shape, obstacle);
  if (!sunk) return impact;
  if (dot(unit(step), sunk->normal) < -0x1p-30) return Impact{0, sunk->points[0], sunk->normal};
  const Posed parted = shifted(shape, sunk->normal * sunk->depth);
  return Sweep(parted, obstacle, length(step)).impact(step);
}

Point move_and_slide(const Posed& shape, Point step, std::span<const Posed> walls) {
  constexpr int most_impacts = 64;
  constexpr int most_stalls = 4;
  require_step(step);
  Posed mover = shape;
  for (const Posed& wall : walls) {
    if (!Frame(mover, wall).either_empty()) mover = shifted(mover, Sweep(mover, wall, length(step)).lift());
  }
  // Each wall deflects the step that was asked for, and not the last slide. So where a seam offers a false normal, the
  // slide along it is stopped at once by the true wall, whose slide then goes ahead.
  Point slide = step;
  double left = 1;
  for (int impacts = 0, stalls = 0; impacts < most_impacts && stalls < most_stalls; ++impacts) {
    const std::optional<Impact> impact = first_impact(mover, slide * left, walls);
    if (!impact) return mover.pose.position + slide * left;
    mover = shifted(mover, slide * (left * impact->share));
    left *= 1 - impact->share;
    stalls = impact->share < 0x1p-30 ? stalls + 1 : 0;
    slide = perpendicular(impact->normal) * cross(impact->normal, step);
  }
  return mover.pose.position;
}

std::optional<RayImpact> raycast(const Posed& shape, const Ray& ray, double reach) {
  require_finite(std::array{ray.origin, ray.heading}, "a ray");
  if (ray.heading == Point{}) throw Error("a ray has the heading (0, 0)");
  if (!(reach >= 0)) throw Error("a ray's reach is negative or not a number");
  const Posed origin = dot_at(ray.origin);
  const Frame frame(origin, shape);
  if (frame.either_empty()) return {};
  const Point forward = unit(ray.heading);
  if (intersects(origin, shape)) return RayImpact{0, ray.origin, Point{} - forward};

  const PiecePairs pairs(frame);
  const Point heading = frame.to_world().turn_back(forward);
  const auto first = first_entry(pairs, heading, reach, frame.radius(), [&](PiecePair pair) -> std::optional<Entry> {
    if (pairs.is_inner(pair)) return {};
    const Difference difference = pairs.difference(pair);
    const std::optional<Entry> hit = difference.reach(heading, frame.radius());
    if (hit) return hit;
    // A graze may be lost to rounding, and a ray that meets a line end on crosses no side.
    std::optional<Entry> graze = difference.reach(heading, frame.radius() + frame.tolerance);
    if (graze) graze->distance += frame.tolerance;
    return graze;
  });
  if (!first) return {};
  const auto [distance, normal] = first->entry;
  return RayImpact{distance, ray.origin + forward * distance, frame.world_normal(normal)};
}

}  // namespace elbowroom
