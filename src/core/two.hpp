// Two doubles side by side, which every CPU and WebAssembly take in one step. They suit loops that are too short to
// repay a dispatch. In WebAssembly they are also the only way to choose between doubles without a branch.
#pragma once

#include <bit>
#include <cmath>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

using Two = double __attribute__((vector_size(2 * sizeof(double))));

[[nodiscard]] inline Two twice(double value) { return Two{value, value}; }
[[nodiscard]] inline Two as_two(Point point) { return std::bit_cast<Two>(point); }
[[nodiscard]] inline Point as_point(Two both) { return std::bit_cast<Point>(both); }

/// Where either is NaN, these give the first.
[[nodiscard]] inline Two lesser(Two a, Two b) { return b < a ? b : a; }
[[nodiscard]] inline Two greater(Two a, Two b) { return a < b ? b : a; }

[[nodiscard]] inline double least(Two both) { return lesser(both, Two{both[1], both[0]})[0]; }
[[nodiscard]] inline double greatest(Two both) { return greater(both, Two{both[1], both[0]})[0]; }
[[nodiscard]] inline Two roots(Two both) { return Two{std::sqrt(both[0]), std::sqrt(both[1])}; }

/// 1 if two boxes intersect, else 0.
[[nodiscard]] inline unsigned meeting(const Box& a, const Box& b) {
  return static_cast<unsigned>(greatest(greater(as_two(a.min) - as_two(b.max), as_two(b.min) - as_two(a.max))) <= 0);
}

}  // namespace elbowroom
