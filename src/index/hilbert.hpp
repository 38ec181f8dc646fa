// Ordering by a space-filling curve, so that things that are near in the plane are near in memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// The positions in `points`, in the order of a Hilbert curve through their box. Ties keep their order. O(n).
/// Crowds that the curve's grid cannot tell apart, as when one stray point lies far away, get a curve of their own.
[[nodiscard]] std::vector<std::uint32_t> hilbert_order(std::span<const Point> points);
/// The same, in memory that the caller keeps.
void hilbert_order(std::span<const Point> points, std::vector<std::uint32_t>& order,
                   std::vector<std::uint64_t>& workspace);

}  // namespace elbowroom
