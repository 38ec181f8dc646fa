// Edges that paths have in common, as neighbours on a map do.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/hash.hpp"
#include "core/large_pages.hpp"
#include "overlay/paths.hpp"

namespace elbowroom::overlay {

[[nodiscard]] inline std::uint64_t folded_bits(Point point) {
  return std::bit_cast<std::uint64_t>(point.x) ^ std::rotr(std::bit_cast<std::uint64_t>(point.y), 29);
}

/// A hash that is the same in both directions, and for 0 and -0. A sum of the ends would be the same for all edges
/// with one midpoint.
[[nodiscard]] inline std::uint64_t key_of(const Segment& edge) {
  const std::uint64_t from = folded_bits(edge.from + Point{0, 0});
  const std::uint64_t to = folded_bits(edge.to + Point{0, 0});
  return mixed(mixed(std::min(from, to)) + (from ^ to));
}

/// Tells every edge that was added more than once, and about one in twenty of the others.
class RepeatFilter {
 public:
  explicit RepeatFilter(std::size_t edges)
      : words_(large_vector<std::uint64_t>(std::bit_ceil(std::min<std::size_t>(edges / 2 + 1, 1 << 26)))),
        shift_(std::countl_zero(std::uint64_t{32} * words_.size() - 1)) {}

  [[nodiscard]] std::uint32_t slot_of(const Segment& edge) const {
    return static_cast<std::uint32_t>(key_of(edge) >> shift_);
  }
  void prefetch(std::uint32_t slot) const { __builtin_prefetch(&words_[slot / 32]); }
  void add(std::uint32_t slot) {
    const std::uint64_t bit = std::uint64_t{1} << slot % 32;
    words_[slot / 32] |= bit | (words_[slot / 32] & bit) << 32;
  }
  [[nodiscard]] bool may_repeat(std::uint32_t slot) const { return (words_[slot / 32] >> (32 + slot % 32) & 1) != 0; }

 private:
  /// A slot has a bit in the lower half of a word for being seen, and one in the upper for being seen again.
  std::vector<std::uint64_t> words_;
  int shift_;
};

/// Whether enough edges repeat others to repay looking for them all, judged by a sample.
[[nodiscard]] bool shares_many_edges(const Paths& paths);

/// For each point, its own number if an edge starts there, and otherwise `none`.
void list_edges(const Paths& paths, std::vector<std::uint32_t>& edges);

/// Replaces each number in such a list, or in a part of one, by that of the first listed edge with the same two ends:
/// its original.
void find_originals(const Paths& paths, std::span<std::uint32_t> edges);

/// All of `edges` that have the same two ends as another of them, and a few more. It is much quicker than that search.
[[nodiscard]] std::vector<std::uint32_t> those_that_may_repeat(const Paths& paths,
                                                               std::span<const std::uint32_t> edges);

[[nodiscard]] std::size_t count_repeated_edges(const Paths& paths);

}  // namespace elbowroom::overlay
