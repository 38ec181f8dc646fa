// The centre of the circle through three points, with its common case inline for the library's inner loops.
#pragma once

#include <array>
#include <cmath>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// `step_to_centre` for a thin triangle, or one of extreme size.
[[nodiscard]] Point step_to_centre_with_care(Point a, Point b, Point c);

/// Whether a product of three lengths, each with a square like this, is safely a double.
[[nodiscard]] inline bool is_moderate(double square) { return square > 0x1p-400 && square < 0x1p400; }

/// Whether `centre_from_origin` is precise for two sides with this sum of squares and this rounded cross product.
[[nodiscard]] inline bool is_well_shaped(double squares, double product) {
  return is_moderate(squares) && std::abs(product) > squares * 0x1p-5;
}

/// The x and y of the centre of the circle through the origin, u and v, whose cross product is given. A `Number` is a
/// double, or a vector of them for several circles.
template <class Number>
[[nodiscard]] inline std::array<Number, 2> centre_from_origin(Number u_x, Number u_y, Number v_x, Number v_y,
                                                              Number product) {
  const Number u_square = u_x * u_x + u_y * u_y;
  const Number v_square = v_x * v_x + v_y * v_y;
  return {-(u_y * v_square - v_y * u_square) / (2 * product), (u_x * v_square - v_x * u_square) / (2 * product)};
}

[[nodiscard]] inline Point centre_from_origin(Point u, Point v, double product) {
  const auto [x, y] = centre_from_origin(u.x, u.y, v.x, v.y, product);
  return {x, y};
}

/// The step from `a` to the centre of the circle through three points that are not in a line.
[[nodiscard]] inline Point step_to_centre(Point a, Point b, Point c) {
  const Point u = b - a;
  const Point v = c - a;
  if (is_well_shaped(dot(u, u) + dot(v, v), cross(u, v))) [[likely]]
    return centre_from_origin(u, v, cross(u, v));
  return step_to_centre_with_care(a, b, c);
}

}  // namespace elbowroom
