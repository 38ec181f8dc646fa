#pragma once

#include <span>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// An outline that follows points and linework into their bays: one valid polygon without holes that covers all of
/// `geometry`, exactly, lines and areas included. It runs anticlockwise from its lowest vertex by x and then y.
///
/// Triangles are taken off the convex hull, longest open edge first, while that edge is at least `ratio` of the way
/// from the triangulation's shortest edge to its longest. So 0 is the most concave, and 1 gives the convex hull.
///
/// Its vertices are the input's, or lie where lines cross, moved outwards by a few rounding steps if need be. Input in
/// one line gives that line's ends as a line, and one point gives itself, as for `convex_hull`. Near O(n log n).
/// Throws if `ratio` is not from 0 to 1, or a coordinate is not finite.
[[nodiscard]] Geometry concave_hull(const Geometry& geometry, double ratio);
[[nodiscard]] Geometry concave_hull(std::span<const Point> points, double ratio);

}  // namespace elbowroom
