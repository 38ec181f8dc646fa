// Points that are hard to tell apart, at every scale, and their exact values.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/random.hpp"
#include "support/rational.hpp"

namespace elbowroom::samples {

/// The outer ones make products underflow or overflow.
inline constexpr std::array scales{1e-310, 1e-160, 1e-80, 1e-9, 1e-3, 1.0, 1e3, 1e9, 1e80, 1e160, 1e300};

inline Point anywhere(Random& random) { return {random.between(-1, 1), random.between(-1, 1)}; }

inline Point on_grid(Random& random, int size) {
  return {static_cast<double>(random.below(size)), static_cast<double>(random.below(size))};
}

/// `point`, or a rounding step from it.
inline Point nudged(Point point, Random& random) {
  const auto nudge = [&](double value) {
    return std::nextafter(value, std::array{value, infinity, -infinity}[random.below(3)]);
  };
  return {nudge(point.x), nudge(point.y)};
}

/// In units of 2^-1074.
struct Whole {
  oracle::Integer x;
  oracle::Integer y;

  static Whole of(Point point) { return {oracle::whole(point.x), oracle::whole(point.y)}; }
  friend Whole operator-(const Whole& a, const Whole& b) { return {a.x - b.x, a.y - b.y}; }
  friend oracle::Integer dot(const Whole& a, const Whole& b) { return a.x * b.x + a.y * b.y; }
  friend oracle::Integer cross(const Whole& a, const Whole& b) { return a.x * b.y - a.y * b.x; }
};

/// `top / bottom`, times 2^-1074 for each of `dimensions`.
inline double as_double(const oracle::Integer& top, const oracle::Integer& bottom, int dimensions) {
  if (top == 0) return 0;
  const int top_shift = std::max(static_cast<int>(msb(abs(top))) - 62, 0);
  const int bottom_shift = std::max(static_cast<int>(msb(abs(bottom))) - 62, 0);
  const double ratio =
      (abs(top) >> top_shift).convert_to<double>() / (abs(bottom) >> bottom_shift).convert_to<double>();
  return top.sign() * bottom.sign() * std::ldexp(ratio, top_shift - bottom_shift - 1074 * dimensions);
}

}  // namespace elbowroom::samples
