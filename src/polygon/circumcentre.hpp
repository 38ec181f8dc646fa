// The centre of the circle through three points, with its common case inline for the library's inner loops.
#pragma once

#include <cmath>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// `step_to_centre` for a thin triangle, or one of extreme size.
[[nodiscard]] Point step_to_centre_with_care(Point a, Point b, Point c);

/// Whether a product of three lengths, each with a square like this, is safely a double.
[[nodiscard]] inline bool is_moderate(double square) { return square > 0x1p-400 && square < 0x1p400; }

/// The centre of the circle through the origin, `u` and `v`, whose cross product is given.
[[nodiscard]] inline Point centre_from_origin(Point u, Point v, double product) {
  return perpendicular(u * dot(v, v) - v * dot(u, u)) / (2 * product);
}

/// The step from `a` to the centre of the circle through three points that are not in a line.
[[nodiscard]] inline Point step_to_centre(Point a, Point b, Point c) {
  const Point u = b - a;
  const Point v = c - a;
  const double size = dot(u, u) + dot(v, v);
  if (is_moderate(size) && std::abs(cross(u, v)) > size * 0x1p-5) [[likely]]
    return centre_from_origin(u, v, cross(u, v));
  return step_to_centre_with_care(a, b, c);
}

}  // namespace elbowroom
