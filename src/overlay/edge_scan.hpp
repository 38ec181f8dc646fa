// Finds the edges near a place in one pass over the points, with no index.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "elbowroom/primitives.hpp"

namespace elbowroom::overlay {

/// Bit 2i stands for the edge from point `first + i` to the next, and the next block starts at `end`.
struct EdgeBlock {
  std::uint64_t bits;
  std::uint32_t first;
  std::uint32_t end;
};

/// The first block from the edge `first` on that has edges whose boxes meet `window`, or else the last.
[[nodiscard]] EdgeBlock scan_edges(std::span<const Point> path, std::uint32_t first, const Box& window);

/// Calls `visit` in order with the number of the first point of each edge whose box meets `window`.
template <class Visit>
void for_each_edge_meeting(std::span<const Point> path, const Box& window, Visit visit) {
  for (EdgeBlock block{}; block.end + 1 < path.size();) {
    for (block = scan_edges(path, block.end, window); block.bits != 0; block.bits &= block.bits - 1)
      visit(block.first + static_cast<std::uint32_t>(std::countr_zero(block.bits)) / 2);
  }
}

}  // namespace elbowroom::overlay
