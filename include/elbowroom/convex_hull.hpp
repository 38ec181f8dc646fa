#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// The corners of the smallest convex polygon that holds `points`, anticlockwise from the lowest by x and then y.
/// None is repeated or in the middle of an edge, so points in a line give two. Exact. O(n log n) at worst, and O(n)
/// for most inputs. Throws if a coordinate is not finite.
[[nodiscard]] std::vector<Point> convex_hull(std::span<const Point> points);

/// The hull of all vertices: a polygon or, where they enclose nothing, a line or a point.
[[nodiscard]] Geometry convex_hull(const Geometry& geometry);

/// The rectangle of least area, at any angle, that holds `points`; nothing if there are none. Its corners run
/// anticlockwise, and are rounded, so a point may be a few rounding steps outside. For points in a line it is flat.
[[nodiscard]] std::optional<std::array<Point, 4>> smallest_rectangle(std::span<const Point> points);

}  // namespace elbowroom
