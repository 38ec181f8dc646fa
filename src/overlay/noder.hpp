// Stage 2: splitting edges until they meet only at their ends.
//
// A crossing must be rounded to a double, which bends its two edges by a hair, and so can make them cross something
// that they had just missed. That takes a vertex or another crossing very near. A round that saw no such thing is
// therefore final, as nearly all are. Otherwise the edges in doubt go round again, with those that they might meet, and
// a crossing that is next to a vertex is moved onto it, so that things settle. If they do not, `node_by_columns` does
// the job, slowly but surely.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "overlay/buckets.hpp"
#include "overlay/pairs.hpp"
#include "overlay/paths.hpp"
#include "overlay/plain_crossings.hpp"

namespace elbowroom::overlay {

class Noder {
 public:
  /// Tests set this to 0, to force the fallback.
  static inline int most_rounds = 8;
  /// With fewer edges than this for each in doubt, all go round again. Tests set it to 1.
  static inline std::size_t edges_for_a_suspect = 8;

  /// Adds points to the paths, so that two edges either are the same or share at most an end.
  void node(Paths& paths);
  /// Does the same, and exactly, if no two edges cross. Otherwise it returns a place where two do.
  [[nodiscard]] std::optional<Point> node_unless_crossed(Paths& paths);

  /// After either: true of every point at which paths meet or part. Paths that run together have the same junctions.
  [[nodiscard]] bool is_junction(std::uint32_t point) const { return (marks_[point] & junction) != 0; }

  /// After `node`: whether paths meet only where two edges cross, well away from their ends and from other crossings.
  [[nodiscard]] bool found_only_plain_crossings() const { return plain_; }
  /// A split, in its place along the paths.
  struct Cut {
    Point at;
    double doubt;
    std::uint32_t edge;
    std::uint32_t split;  // its number
  };
  /// If so, the points that were added, in order. Splits 2n and 2n + 1 are one crossing, at which the edge of the first
  /// goes to the left of the other. Edges have the numbers that they had before.
  [[nodiscard]] std::span<const Cut> cuts() const { return cuts_; }

 private:
  enum Mark : std::uint8_t {
    junction = 1,  // of a point
    inserted = 2,  // of a point: the last round added it
    fragile = 4,   // of the edge from it: something may be near, so bending it is not safe
    suspect = 8,   // of the edge from it: its pieces may meet something that it did not
  };
  struct Split {
    Point at;
    double doubt;  // how far along the edge the other edge stays near. 0 for a point that is exactly on the edge
    std::uint32_t edge;
    std::uint32_t other_edge;
  };
  struct Findings {
    std::vector<Split> splits;
    std::vector<std::pair<std::uint32_t, Mark>> marks;  // with their points
    std::optional<Point> crossing;                      // the lowest, when crossings are only looked for
    std::size_t corners = 0;                            // pairs that share an end, and plainly part there
    bool any_close = false;                             // a pair that is neither that nor a plain crossing

    void clear();
    void add(const Findings& more);  // but for its marks
    void add(EdgePair pair, const PlainCrossing& found);
  };

  void start(const Paths& paths);
  /// `snap` is how many rounding steps a crossing may move to reach a vertex. Without it, crossings are only noted.
  void inspect(const Paths& paths, std::optional<double> snap);
  /// Edges that lie on each other are inspected once, or a bundle of them would cost its size squared.
  void choose_originals(const Paths& paths);
  void choose_round_suspects(const Paths& paths);
  void share_junctions(const Paths& paths);
  static void inspect_pair(const Paths& paths, EdgePair pair, std::optional<double> snap, Findings& findings);
  /// Returns whether the result is sure to be noded.
  bool apply_splits(Paths& paths);
  [[nodiscard]] std::span<Cut> cuts_of(std::uint32_t edge);
  /// Among an edge and those that split it. Returns whether there are any.
  bool mark_suspects(std::uint32_t edge, Point from, std::span<const Cut> cuts);

  PairFinder finder_;
  std::mutex findings_mutex_;
  Findings findings_;
  std::vector<std::uint8_t> marks_;
  std::vector<std::uint32_t> originals_;  // of each edge, or `none` if it is left out. Empty if each is its own
  bool plain_ = false;

  std::vector<Cut> cuts_;
  std::vector<std::uint32_t> cut_ends_;  // for each edge
  SpreadSorter<Cut> sorter_;
  std::vector<std::uint8_t> spare_marks_;
  Paths spare_;
  Paths unbent_;  // the input, for the fallback
};

/// The same paths, bent by at most a rounding step in x and in y, such that no two edges cross. They may still touch.
///
/// Wherever edges cross or come near a vertex, all that are near are cut at that x and at the next double, and their
/// exact heights there are rounded down. Rounding keeps their order, so between two such cuts they cannot cross. From
/// the one x to the next each takes a step, first upright and then level, and steps cannot cross either.
[[nodiscard]] Paths node_by_columns(const Paths& paths);

}  // namespace elbowroom::overlay
