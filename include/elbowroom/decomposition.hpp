#pragma once

#include <vector>

#include "elbowroom/as_given.hpp"
#include "elbowroom/region.hpp"

namespace elbowroom {

/// Convex polygons that tile `region`, valid or not. Each is one anticlockwise ring that turns left, exactly, at every
/// vertex. Their vertices are those of `repair(region)`, so a region with no area has no pieces.
///
/// A polygon with r reflex corners gives at most 2r + 1 pieces, and no two of those that share an edge could be one.
/// Near O(n log n), and O(n) for a convex ring.
[[nodiscard]] std::vector<Region> convex_pieces(const Region& region);
/// For a valid region, which it spares the repair.
[[nodiscard]] std::vector<Region> convex_pieces(const Region& region, AsGiven);

}  // namespace elbowroom
