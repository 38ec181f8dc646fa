// Yes-or-no answers that are exact for all finite doubles, however large or small.
// They are compiled in the library, where no compiler flag of the caller can change them.
#pragma once

#include <span>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// 1 if `c` lies left of the line from `a` to `b`, -1 if right, 0 if on it.
[[nodiscard]] int orientation(Point a, Point b, Point c);

/// 1 if `d` lies inside the circle through `a`, `b` and `c`, -1 if outside, 0 if on it. Those three run anticlockwise;
/// if they run clockwise, the sign is reversed.
[[nodiscard]] int in_circle(Point a, Point b, Point c, Point d);

/// Whether the segments share a point. Touching counts.
[[nodiscard]] bool intersects(const Segment& a, const Segment& b);

/// Whether two convex polygons overlap. Touching is not overlapping. Corners run anticlockwise.
/// `b` may also be a segment or a point, which overlaps `a` if it reaches its interior.
[[nodiscard]] bool convex_overlap(std::span<const Point> a, std::span<const Point> b);

}  // namespace elbowroom
