// The separating-axis test for two rectangles. It needs nothing else of the library.
#pragma once

#include <cmath>

#include "elbowroom/primitives.hpp"

namespace elbowroom::collision {

struct Rectangle {
  Point centre;
  Point heading;  ///< At length 1.
  Point half;     ///< Half its length along `heading`, and half its width.
};

/// How two convex polygons lie along the edge normal that parts them best.
struct Separation {
  double gap;    ///< Minus the depth if they overlap.
  Point normal;  ///< From the second polygon to the first.
  Point touch;   ///< The corner that meets that edge once the first has moved to close the gap.
  double tilt;   ///< How far the next corner then is from the edge's line. Near 0, two edges meet.
};

/// It only chooses between values, and never branches, so a loop over it runs in vector lanes.
[[nodiscard]] inline Separation separate(const Rectangle& a, const Rectangle& b) {
  const auto either = [](bool first, Point p, Point q) { return Point{first ? p.x : q.x, first ? p.y : q.y}; };
  const Point step = a.centre - b.centre;
  const double along = std::abs(dot(a.heading, b.heading));
  const double across = std::abs(cross(a.heading, b.heading));
  struct Axis {
    double gap;
    Point normal;
  };
  const auto best_axis = [&](const Rectangle& own, Point other_half) {
    const double ends = std::abs(dot(own.heading, step)) - own.half.x - (other_half.x * along + other_half.y * across);
    const double sides =
        std::abs(cross(own.heading, step)) - own.half.y - (other_half.x * across + other_half.y * along);
    return Axis{ends > sides ? ends : sides, either(ends > sides, own.heading, perpendicular(own.heading))};
  };
  const Axis of_a = best_axis(a, b.half);
  const Axis of_b = best_axis(b, a.half);
  const bool on_a = of_a.gap > of_b.gap;
  const double gap = on_a ? of_a.gap : of_b.gap;
  const Point axis = either(on_a, of_a.normal, of_b.normal);
  const Point normal = axis * std::copysign(1.0, dot(axis, step));

  // The other rectangle meets that edge with its corner that lies furthest towards it.
  const Point heading = either(on_a, b.heading, a.heading);
  const Point half = either(on_a, b.half, a.half);
  const Point towards = either(on_a, normal, -normal);
  const double ahead = dot(heading, towards);
  const double left = cross(heading, towards);
  const Point corner = heading * std::copysign(half.x, ahead) + perpendicular(heading) * std::copysign(half.y, left);
  const double tilt_ahead = 2 * half.x * std::abs(ahead);
  const double tilt_left = 2 * half.y * std::abs(left);
  return {gap, normal, either(on_a, b.centre, a.centre - normal * gap) + corner,
          tilt_ahead < tilt_left ? tilt_ahead : tilt_left};
}

}  // namespace elbowroom::collision
