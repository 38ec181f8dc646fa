#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/hash.hpp"
#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// Calls `visit(edge, original)` for each edge that repeats an earlier one, in either direction. The original is the
/// first of them all.
template <class Visit>
void for_each_repeat(const Paths& paths, Visit visit) {
  std::vector<std::uint32_t> table(std::bit_ceil(paths.points.size() + paths.points.size() / 2 + 1), none);
  const std::size_t mask = table.size() - 1;
  for (std::uint32_t path = 0; path < paths.size(); ++path) {
    std::uint64_t to_hash = paths[path].empty() ? 0 : hash_of(paths[path].front());
    for (std::uint32_t edge = paths.begin_of(path); edge + 1 < paths.ends[path]; ++edge) {
      const Segment own = paths.edge(edge);
      const auto differs = [&](const Segment& other) { return other != Segment{own.to, own.from} && other != own; };
      const std::uint64_t from_hash = std::exchange(to_hash, hash_of(own.to));
      std::size_t slot = (from_hash + to_hash) & mask;
      while (table[slot] != none && differs(paths.edge(table[slot]))) slot = (slot + 1) & mask;
      if (table[slot] == none) {
        table[slot] = edge;
      } else {
        visit(edge, table[slot]);
      }
    }
  }
}

}  // namespace elbowroom::overlay
