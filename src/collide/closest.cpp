// Nearest points. The outlines give them, unless the shapes all but touch. The pieces then do.
#include <limits>

#include "collide/outlines.hpp"
#include "collide/piece_pairs.hpp"
#include "collide/round.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/validity.hpp"

namespace elbowroom {
namespace {

using namespace collision;

constexpr double least_distance = std::numeric_limits<double>::denorm_min();

Closest reversed(const Closest& found) { return {found.distance, found.on_b, found.on_a}; }

/// Without the radii, and in the coordinates of the second shape. Nothing where rounding leaves a doubt.
std::optional<Segment> bridge_between(const Frame& frame) {
  Point shared;
  const Verdict verdict = outlines_show_meeting(frame, shared);
  if (verdict == Verdict::yes) return Segment{shared, shared};
  if (verdict == Verdict::in_doubt) return {};
  const Segment bridge = shortest_bridge(frame);
  const Point step = bridge.to - bridge.from;
  return dot(step, step) > frame.tolerance * frame.tolerance ? std::optional(bridge) : std::nullopt;
}

/// Takes the radii off the gap between the pieces. `a` and `b` are in the caller's order: with a radius, a touch is
/// judged in rounded numbers, so the other order may judge otherwise.
Closest across(const Posed& a, const Posed& b, const Frame& frame, const Gap& gap) {
  const auto at = [&](double distance) { return frame.to_world()(gap.on_b + gap.normal * distance); };
  const double distance = gap.width - frame.radius();
  if (distance > frame.tolerance || (distance >= -frame.tolerance && !intersects(a, b)))
    return {std::max(distance, least_distance), at(gap.width - frame.a.radius), at(frame.b.radius)};
  const Point shared = at(std::clamp(gap.width, 0.0, frame.b.radius));
  return {0, shared, shared};
}

/// `frame` has the smaller of `a` and `b` first, and so has the result.
Closest closest_in_order(const Posed& a, const Posed& b, const Frame& frame) {
  if (frame.either_empty()) return {};
  const auto both_at = [&](Point shared) { return Closest{0, frame.to_world()(shared), frame.to_world()(shared)}; };
  if (is_round_and_simple(frame.a, frame.b)) {
    const Point centre = frame.a_to_b(frame.a.bounds.min);
    const Point step = centre - frame.b.bounds.min;
    const double width = std::sqrt(dot(step, step));
    const Gap gap = is_round(frame.b) ? Gap{width, step / width, frame.b.bounds.min} : gap_to_polygon(frame);
    if (std::abs(gap.width) > frame.tolerance) return gap.width < 0 ? both_at(centre) : across(a, b, frame, gap);
  } else {
    if (const std::optional<Segment> bridge = bridge_between(frame)) {
      if (bridge->from == bridge->to) return both_at(bridge->to);
      const double width = distance(bridge->from, bridge->to);
      if (frame.radius() == 0) return {width, frame.to_world()(bridge->from), frame.to_world()(bridge->to)};
      return across(a, b, frame, {width, (bridge->from - bridge->to) / width, bridge->to});
    }
  }
  const PiecePairs pairs(frame);
  const auto [pair, gap] = nearest_pair(pairs);
  return gap.width < -frame.tolerance ? both_at(pairs.difference(pair).shared_point()) : across(a, b, frame, gap);
}

Form outline_of(const Region& region) { return collision::outline_of(region, {}, {}); }
Form outline_of(const Geometry& shape) { return collision::outline_of(shape.region, shape.lines, shape.points); }

/// `a` is the smaller.
template <class Shape>
Closest closest_in_order(const Shape& a, const Form& outline_a, const Shape& b, const Form& outline_b) {
  const Pose unmoved;
  const Frame frame(outline_a, unmoved, outline_b, unmoved);
  if (const auto bridge = bridge_between(frame)) return {distance(bridge->from, bridge->to), bridge->from, bridge->to};
  // Neighbours on a map touch, so that too must be quick.
  const auto [from, to] = shortest_bridge(frame);
  if (from == to && intersects(a, b)) return {0, from, to};
  return closest(Collider(a), Collider(b));
}

template <class Shape>
Closest closest_as_given(const Shape& a, const Shape& b) {
  if (a.empty() || b.empty()) return {};
  const Form first = outline_of(a);
  const Form second = outline_of(b);
  if (first.outline.runs.size() <= second.outline.runs.size()) return closest_in_order(a, first, b, second);
  return reversed(closest_in_order(b, second, a, first));
}

Region meant(const Region& region) { return is_valid(region) ? region : repair(region); }
Geometry meant(const Geometry& shape) { return {shape.points, shape.lines, meant(shape.region)}; }

}  // namespace

Closest closest(const Posed& a, const Posed& b) {
  if (a.form->vertices.size() <= b.form->vertices.size()) return closest_in_order(a, b, Frame(a, b));
  return reversed(closest_in_order(a, b, Frame(b, a)));
}

Closest closest(const Posed& shape, Point point) {
  const Posed dot = dot_at(point);
  if (shape.form->small_count != 0) {
    const Frame frame(dot, shape);
    const Gap gap = gap_to_polygon(frame);
    if (gap.width > frame.tolerance) return {gap.width, frame.to_world()(gap.on_b), point};
    if (gap.width < -frame.tolerance) return {0, point, point};
  }
  const Closest found = closest(dot, shape);
  return {found.distance, found.distance == 0 ? point : found.on_b, point};
}

Closest closest(const Region& a, const Region& b) { return closest_as_given(meant(a), meant(b)); }
Closest closest(const Geometry& a, const Geometry& b) { return closest_as_given(meant(a), meant(b)); }
Closest closest(const Region& a, const Region& b, AsGiven /*unchecked*/) { return closest_as_given(a, b); }
Closest closest(const Geometry& a, const Geometry& b, AsGiven /*unchecked*/) { return closest_as_given(a, b); }

}  // namespace elbowroom
