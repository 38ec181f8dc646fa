// A short cut past stages 3 to 5 for the commonest job: a few paths that meet only where two plainly cross. The winding
// numbers can then be counted along each path, so there is no need for nodes or faces. It gives just what those stages
// would.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/disjoint_sets.hpp"
#include "overlay/noder.hpp"
#include "overlay/ring_set.hpp"
#include "overlay/winding.hpp"

namespace elbowroom::overlay {

class Weave {
 public:
  /// Whether it can take these paths, which `noder` has noded.
  [[nodiscard]] static bool suits(const Paths& paths, const Noder& noder, const Winding& winding);

  /// Sets `strands`, and `taken` for the first `path_count` paths. `paths` must outlive the use of the weave.
  void build(const Paths& paths, const Noder& noder, const Winding& winding, Operation operation,
             std::uint32_t path_count);
  /// All paths must be rings, and have had their `taken` set.
  [[nodiscard]] Region result();

  /// A path from one crossing or end to the next. Link 2s runs along strand s, and link 2s + 1 against it.
  struct Strand {
    std::uint32_t first;  // point
    std::uint32_t last;   // point
    std::uint32_t path;
    std::uint32_t layer;
  };
  std::vector<Strand> strands;      // in the order of the paths
  std::vector<std::uint8_t> taken;  // for each link: 1 if the operation takes what is on its left

 private:
  void cut_into_strands(std::span<const Noder::Cut> cuts, const Winding& winding);
  void judge_sides(const Winding& winding, Operation operation, std::uint32_t path_count);
  void trace(std::uint32_t first);
  void end_ring(std::size_t begin, std::uint32_t link);
  void find_areas();
  void find_shells_of_holes();

  const Paths* paths_ = nullptr;
  std::vector<std::uint32_t> strand_ends_;   // for each path
  std::vector<std::uint32_t> strands_from_;  // each split
  std::vector<std::uint32_t> clockwise_;     // for each link, the next that leaves the same point
  std::vector<Box> boxes_;                   // of the paths
  std::vector<std::uint8_t> traced_;         // for each strand
  std::vector<std::uint32_t> borders_;       // the links that have taken on their left alone
  std::vector<Point> trail_;
  std::vector<std::uint32_t> places_in_trail_;  // of crossings. They may be out of date
  std::vector<std::uint32_t> stretches_;  // of each strand: strands in a row that are beside one area have the same
  DisjointSets areas_;                    // of stretches
  std::vector<std::uint32_t> shells_;     // of each area
  RingSet rings_;
};

}  // namespace elbowroom::overlay
