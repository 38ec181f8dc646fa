// Minkowski sums: every point of one shape plus every point of another.
//
// Results are valid and canonical, as those of booleans.hpp are. They are areas, so a place where one shape fits the
// other exactly, with no play, leaves no hole in a sum and no trace in an erosion. placement.hpp finds such fits.
#pragma once

#include "elbowroom/region.hpp"

namespace elbowroom {

/// O(n + m) for two convex rings. Otherwise the time grows with the crossings of the two outlines' convolution.
[[nodiscard]] Region minkowski_sum(const Region& a, const Region& b);

/// What `shape` sweeps as its origin runs along the lines.
[[nodiscard]] Region minkowski_sum(const Lines& lines, const Region& shape);

/// The union of the sums of `shape` with the points, the lines and the region.
[[nodiscard]] Region minkowski_sum(const Geometry& geometry, const Region& shape);

/// Where the origin of `shape` can go with all of the shape inside `container`. Empty if the shape is.
[[nodiscard]] Region erosion(const Region& container, const Region& shape);

}  // namespace elbowroom
