// Points and circles against their like and against small polygons: the commonest shapes of a game, in a few formulas.
#pragma once

#include <algorithm>
#include <cmath>

#include "collide/difference.hpp"
#include "collide/small_polygons.hpp"

namespace elbowroom::collision {

[[nodiscard]] inline bool is_round(const Form& form) { return form.vertices.size() == 1; }
[[nodiscard]] inline bool is_round_and_simple(const Form& a, const Form& b) {
  return is_round(a) && (is_round(b) || b.small_count != 0);
}

/// Where a round shape's centre is, seen from a place in the world.
[[nodiscard]] inline Point centre_from(const Point& place, const Posed& round) {
  return Motion{round.pose.heading(), round.pose.position - place}(round.form->bounds.min);
}

/// From the nearest point of a rectangle to `point`, along the rectangle and across it.
[[nodiscard]] inline Point step_from(const Rectangle& box, const Point& point) {
  const Point local = Motion{box.heading}.turn_back(point - box.centre);
  // The mean of these is the excess or 0, with no branch to guess.
  const auto beyond = [](double place, double half) {
    const double excess = std::abs(place) - half;
    return std::copysign((excess + std::abs(excess)) / 2, place);
  };
  return {beyond(local.x, box.half.x), beyond(local.y, box.half.y)};
}

/// From the centre of the first shape to the second, a small polygon. The normal is noise if the width is. Beyond
/// `limit`, the width may be given as infinite.
[[nodiscard, gnu::always_inline]] inline Gap gap_to_polygon(const Frame& frame, double limit = infinity) {
  const Point centre = frame.a_to_b(frame.a.bounds.min);
  const auto outside = [&](const Point& step) {
    if (dot(step, step) > limit * limit) return Gap{infinity};
    const double width = std::sqrt(dot(step, step));
    return Gap{width, step / width, centre - step};
  };
  if (const std::optional<Rectangle>& box = frame.b.rectangle) {
    const Point step = step_from(*box, centre);
    if (dot(step, step) > 0) return outside(Motion{box->heading}.turn(step));
  }
  const std::size_t edge = edge_facing(frame.b.small, centre);
  const Vertex& from = frame.b.vertices[edge];
  const Point to = frame.b.vertices[edge + 1 == frame.b.small_count ? 0 : edge + 1].at;
  const double height = dot(from.normal, centre - from.at);
  if (height <= -frame.tolerance) return {height, from.normal, centre - from.normal * height};
  const double along = cross(from.normal, centre - from.at);
  const double within = std::max(0.0, std::min(along, cross(from.normal, to - from.at)));
  return outside(from.normal * std::max(height, 0.0) + perpendicular(from.normal) * (along - within));
}

/// Of a point that starts at (0, 0) and goes on for ever. A squared distance from the centre that is within `doubt` of
/// the radius's square decides nothing. `doubt` is too large to underflow when multiplied by the step's square.
[[nodiscard]] inline Approach approach_circle(const Point& centre, double radius, const Point& step, double doubt) {
  const double square = dot(step, step);
  const double aside = cross(step, centre);
  const double within = radius * radius * square;
  // This branch cannot be guessed, so it does not wait for the doubt.
  if (aside * aside > within) return {aside * aside - within > doubt * square ? Verdict::no : Verdict::in_doubt};
  if (!(std::min(within - aside * aside - doubt * square, dot(centre, centre) - radius * radius - doubt) > 0))
      [[unlikely]]
    return {};
  if (dot(step, centre) < 0) return {Verdict::no};
  const double before = std::sqrt(within - aside * aside);
  return {Verdict::yes, (dot(step, centre) - before) / square,
          (step * before + perpendicular(step) * aside) * (-1 / (radius * square))};
}

/// As `approach_in_lanes`, for a round shape and a simple one.
[[nodiscard]] inline Approach approach_of_round(const Frame& frame, const Point& step, double margin) {
  const Point centre = frame.a_to_b(frame.a.bounds.min);
  Point corner = frame.b.bounds.min;
  if (!is_round(frame.b)) {
    const auto [verdict, steps, edge] = breach_in_lanes(frame, step, margin);
    if (verdict != Verdict::yes) return {verdict};
    const Vertex& from = frame.b.vertices[edge];
    const Point to = frame.b.vertices[edge + 1 == frame.b.small_count ? 0 : edge + 1].at;
    const Point touch = centre + step * steps - from.normal * frame.a.radius;
    const bool is_early = cross(from.normal, touch - from.at) < 0;
    if (!is_early && cross(from.normal, touch - to) <= 0) return {Verdict::yes, steps, from.normal, touch};
    // It has come in where the grown polygon is rounded off, and can leave that place only into the circle, or away.
    corner = is_early ? from.at : to;
  }
  const double doubt = margin * (2 * frame.radius() + margin) + 0x1p-700;
  const Approach found = approach_circle(corner - centre, frame.radius(), step, doubt);
  if (found.verdict != Verdict::yes) return found;
  const double beyond = dot(found.normal, step) * (1 - found.steps);  // the tangent there, at the end of the step
  if (beyond > margin) return {Verdict::no};
  if (beyond > -margin) return {};
  return {Verdict::yes, found.steps, found.normal, corner + found.normal * frame.b.radius};
}

}  // namespace elbowroom::collision
