// The orientation predicate, with its filter inline for the library's inner loops.
#pragma once

#include <cmath>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// A rounded `left - right`, each a product of two rounded differences, has the true sign if it exceeds this times
/// `|left| + |right|` (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates").
inline constexpr double cross_error = (3 + 16 * 0x1p-53) * 0x1p-53;
/// Added to that bound, to cover products that underflow.
inline constexpr double underflow_error = 0x1p-1000;

/// The rounded cross product of two rounded steps has the true sign if it is larger than this.
[[nodiscard]] inline double sure_above(Point u, Point v) {
  return cross_error * (std::abs(u.x * v.y) + std::abs(u.y * v.x)) + underflow_error;
}

/// The sign of cross(b - a, d - c), by the stages behind the filter.
[[nodiscard]] int cross_sign_exactly(Point a, Point b, Point c, Point d);

/// The exact sign of cross(b - a, d - c): 1 if the second step points left of the first.
[[nodiscard]] inline int cross_sign(Point a, Point b, Point c, Point d) {
  const double product = cross(b - a, d - c);
  // An overflow makes the bound infinite or NaN, and so fails the test.
  if (std::abs(product) > sure_above(b - a, d - c)) [[likely]]
    return 2 * static_cast<int>(product > 0) - 1;
  return cross_sign_exactly(a, b, c, d);
}

/// `orientation`, inline.
[[nodiscard]] inline int turn(Point a, Point b, Point c) { return cross_sign(a, b, a, c); }

/// Whether each segment has an end on either side of the other.
[[nodiscard]] inline bool cross_properly(const Segment& a, const Segment& b) {
  return turn(a.from, a.to, b.from) * turn(a.from, a.to, b.to) < 0 &&
         turn(b.from, b.to, a.from) * turn(b.from, b.to, a.to) < 0;
}

}  // namespace elbowroom
