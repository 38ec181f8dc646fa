// Checks on the points that callers hand in.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// Throws an Error that names `what` unless all coordinates are finite.
void require_finite(std::span<const Point> points, std::string_view what);

/// 1 if `ring` is a convex polygon that runs anticlockwise, -1 if clockwise, and 0 if it is not convex, goes round
/// more than once or has no area. Repeated points, and points in the middle of an edge, do no harm. Exact.
[[nodiscard]] int convex_direction(std::span<const Point> ring);

void reverse_keeping_first_edge(std::span<Point> ring);

/// If `ring` is convex, appends its distinct corners anticlockwise, starting with its first edge, and returns true.
bool append_if_convex(std::span<const Point> ring, std::vector<Point>& corners);

}  // namespace elbowroom
