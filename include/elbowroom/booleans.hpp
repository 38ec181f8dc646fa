// Booleans of regions.
//
// Any input is taken, valid or not, with the meaning that `Region` states. Every result is valid by the OGC rules.
// Shells run anticlockwise and holes clockwise, each from its lowest vertex by x and then y, and both come in the order
// of those. Input vertices that survive keep their bits.
//
// Only crossings are rounded. A result is the exact answer for input whose edges are bent by at most 42 rounding steps,
// where a step is 2^-52 of the largest coordinate of the edges that meet there. Where no edges cross, it is exact.
#pragma once

#include <cstdint>
#include <span>

#include "elbowroom/region.hpp"

namespace elbowroom {

[[nodiscard]] Region union_of(const Region& a, const Region& b);
[[nodiscard]] Region intersection(const Region& a, const Region& b);
[[nodiscard]] Region difference(const Region& a, const Region& b);
/// What is in one but not the other: xor.
[[nodiscard]] Region symmetric_difference(const Region& a, const Region& b);

/// The union of many, on threads. Edges that neighbours share are cancelled first, and a pile of overlapping polygons
/// is united a few at a time, so that hidden crossings are never worked out. Each level of that may bend an
/// edge again.
[[nodiscard]] Region union_all(std::span<const Region> regions);

/// The parts of `lines` in `region` or on its boundary, in order and in their own direction. Single points are left
/// out.
[[nodiscard]] Lines intersection(const Lines& lines, const Region& region);
/// The other parts.
[[nodiscard]] Lines difference(const Lines& lines, const Region& region);

/// The same for any mixture of points, lines and areas, each with its border. Piles are united as by `union_all`.
///
/// No part of a result repeats another or lies on one of a higher dimension. Taking a point or line from something of a
/// higher dimension leaves that whole. Lines that cross or touch the other shape intersect it in points, but two areas
/// that only touch have no intersection.
[[nodiscard]] Geometry union_of(const Geometry& a, const Geometry& b);
[[nodiscard]] Geometry intersection(const Geometry& a, const Geometry& b);
[[nodiscard]] Geometry difference(const Geometry& a, const Geometry& b);
[[nodiscard]] Geometry symmetric_difference(const Geometry& a, const Geometry& b);

/// A valid region with the same meaning.
[[nodiscard]] Region repair(const Region& region);
/// Lines and points stay as they are, but a line that goes nowhere becomes a point.
[[nodiscard]] Geometry repair(const Geometry& geometry);

/// Which points some rings enclose, by how often they wind round a point anticlockwise, less clockwise.
enum class FillRule : std::uint8_t { even_odd, non_zero, positive };

/// The area that all the rings of `rings` enclose together, whether it holds them as shells or as holes.
[[nodiscard]] Region fill(const Region& rings, FillRule rule);

}  // namespace elbowroom
