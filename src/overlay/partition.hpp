// The search for pairs where boxes tell nothing: among the long edges of spirals, fans and slanted combs.
#pragma once

#include <cstdint>
#include <vector>

#include "overlay/pairs.hpp"

namespace elbowroom::overlay {

/// What lies of an edge in one cell of the plane.
struct Fragment {
  Segment segment;
  std::uint32_t edge;
};

/// Cuts the plane in two along an edge or across one, again and again, until each cell has few fragments (Paterson and
/// Yao, "Efficient Binary Space Partitions for Hidden-Surface Removal and Solid Modeling"). Hands `take` the pairs that
/// `PairFinder` would, some of them more than once, but no neighbours in a path. `size` is the largest coordinate, and
/// must be ordinary.
void find_pairs_by_partition(const Paths& paths, std::vector<Fragment> edges, double size, const TakePairs& take);

}  // namespace elbowroom::overlay
