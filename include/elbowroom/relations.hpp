// How two shapes lie to each other. Every answer is exact, for any finite input, valid or not.
//
// A region is the area that it fills, in the meaning that `Region` states, with the border of that area. A geometry is
// the union of its parts. Its interior is that of the OGC: the inside of its area; away from its area, its lines but
// for the places where an odd number of them end; and away from both, its points. An empty shape has no relation to
// any.
#pragma once

#include "elbowroom/region.hpp"

namespace elbowroom {

/// Whether a ring, line or point of one, as it was given, touches or crosses one of the other.
[[nodiscard]] bool outlines_meet(const Region& a, const Region& b);
[[nodiscard]] bool outlines_meet(const Geometry& a, const Geometry& b);

/// Whether they share a point. Touching counts.
[[nodiscard]] bool intersects(const Region& a, const Region& b);
[[nodiscard]] bool intersects(const Geometry& a, const Geometry& b);

/// Whether their interiors share a point. Unlike the OGC's relation of this name, it holds if one contains the other.
[[nodiscard]] bool overlaps(const Region& a, const Region& b);
[[nodiscard]] bool overlaps(const Geometry& a, const Geometry& b);

/// Whether every point of `b` is a point of `a`.
[[nodiscard]] bool covers(const Region& a, const Region& b);
[[nodiscard]] bool covers(const Geometry& a, const Geometry& b);

/// Whether `a` covers and overlaps `b`. So a square covers its own side, but does not contain it.
[[nodiscard]] bool contains(const Geometry& a, const Geometry& b);
[[nodiscard]] inline bool contains(const Region& a, const Region& b) { return covers(a, b); }

}  // namespace elbowroom
