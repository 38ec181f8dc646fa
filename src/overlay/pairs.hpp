// Stage 1: the pairs of edges that meet, or nearly.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "elbowroom/box_index.hpp"
#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// Two things are near if they are closer than this times the largest coordinate of their edges. It is well above
/// what the rounding of a crossing can move an edge.
inline constexpr double nearness = 0x1p-46;

/// Whether products of two lengths stay well within the range of doubles, among coordinates of this size.
[[nodiscard]] inline bool is_ordinary(double size) { return size > 0x1p-400 && size < 0x1p500; }

using EdgePair = BoxIndex::Pair;
using TakePairs = std::function<void(std::span<const EdgePair>)>;

/// Eight consecutive edges of a path lie close together, so they make one run: an item of the box index, and one
/// vector of the test that discards nearly all pairs.
class PairFinder {
 public:
  /// Tests set this, to send all input of ordinary scale the way that only tangles of long edges take.
  static inline bool always_partition = false;

  /// Hands `take` batches of pairs, from several threads if there are many. Each pair of edges whose boxes meet and
  /// that cross, touch or are near comes, and a few others, with the lower number first. In large input a pair may come
  /// more than once. Two neighbours in a path come only if it doubles back.
  /// If there are `originals`, an edge that is not its own original is left out.
  void find(const Paths& paths, const TakePairs& take, std::span<const std::uint32_t> originals = {});
  /// While it does so: whether `take` is called just once.
  [[nodiscard]] bool makes_one_batch() const { return table_.runs.size() <= few_runs && !always_partition; }

  struct Run {
    std::uint32_t first;
    std::uint32_t count;
    bool continues;  // the next run carries on its path
  };
  struct Table {
    std::vector<double> x, y;  // with room for a vector to overshoot
    std::vector<Run> runs;
    std::vector<Box> boxes;
  };

 private:
  /// Up to this many runs, trying all pairs is quicker than building an index.
  static constexpr std::uint32_t few_runs = 64;

  void search_all(const TakePairs& take);
  void search_index(const BoxIndex& index, const TakePairs& take) const;
  [[nodiscard]] bool boxes_mislead(const BoxIndex& index);
  void search_partition(const Paths& paths, double size, const TakePairs& take);

  Table table_;
  std::vector<BoxIndex::Pair> run_pairs_;
  std::vector<EdgePair> edge_pairs_;
};

}  // namespace elbowroom::overlay
