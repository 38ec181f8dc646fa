// Fewer vertices, within a tolerance, and with nothing broken.
//
// Every point of the new outline is within the tolerance of the old one, and the other way round, give or take a few
// rounding steps. Exactly: no edges cross or touch that did not before, nothing jumps over a hole, an island, a line or
// a point, no ring vanishes, and lines keep their ends. Regions are repaired first, and come out valid and canonical.
// O(n log n), unless many long edges run close together. A tolerance below 0 throws.
#pragma once

#include "elbowroom/region.hpp"

namespace elbowroom {

struct SimplifyOptions {
  /// The result covers the region, exactly, as the outline of an obstacle must. That takes new vertices outside convex
  /// curves. Otherwise, and in lines, all vertices are those of the input.
  bool grow_only = false;
};

[[nodiscard]] Region simplify(const Region& region, double tolerance, const SimplifyOptions& options = {});
/// A line that goes nowhere is left out here, and becomes a point in a `Geometry`.
[[nodiscard]] Lines simplify(const Lines& lines, double tolerance);
[[nodiscard]] Geometry simplify(const Geometry& geometry, double tolerance, const SimplifyOptions& options = {});

}  // namespace elbowroom
