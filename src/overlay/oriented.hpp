// Rings that wind exactly once round what a region covers, and not at all round the rest. Those of many regions can be
// summed in one layer, and their edges shifted to the right to grow them.
#pragma once

#include "elbowroom/region.hpp"
#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// Appends such rings for one polygon, repairing it if need be.
void add_oriented(const Region& region, std::size_t polygon, Paths& rings);

/// Those of a result are such rings already.
[[nodiscard]] Paths rings_of(const Region& valid);

}  // namespace elbowroom::overlay
