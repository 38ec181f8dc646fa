// Triangulations that follow given lines: breaklines of a survey, or the boundary of a polygon.
#pragma once

#include <cstdint>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// A constrained Delaunay triangulation: the circle round a triangle holds no point that can be seen from inside the
/// triangle without looking through a constraint. Every decision is exact.
struct Triangulation {
  /// The input's `points`, `lines.points()` and `region.points()`, in that order, and then any that were added.
  /// Of equal points, the first stands for all.
  std::vector<Point> points;
  /// Three positions in `points` for each triangle, anticlockwise. Half-edge `e` belongs to triangle `e / 3`, and runs
  /// from `triangles[e]` to that triangle's next corner.
  std::vector<std::uint32_t> triangles;
  /// For each half-edge, the one that runs the other way. On the outline, a number that is `half_edges.size()` or more.
  std::vector<std::uint32_t> half_edges;
  /// For each half-edge, 1 if it is part of a line or ring.
  std::vector<std::uint8_t> constrained;

  [[nodiscard]] std::size_t triangle_count() const { return triangles.size() / 3; }
};

/// Tiles the convex hull of `geometry`, so that each edge of its lines and rings is a chain of triangles' edges.
///
/// Constraints may overlap, touch and run through points. A point is added only where two cross. It is rounded, and
/// bends them as it would in a boolean. Points in one line give no triangles. Near O(n log n), with crossings counted
/// in n. Throws if a coordinate is not finite.
[[nodiscard]] Triangulation constrained_delaunay(const Geometry& geometry);

/// Tiles `region`, valid or not, in the meaning that `Region` states. A valid one gets no added points.
[[nodiscard]] Triangulation triangulate(const Region& region);
/// Tiles the region of `geometry`, with the points and lines that lie in it as further vertices and constraints.
[[nodiscard]] Triangulation triangulate(const Geometry& geometry);

}  // namespace elbowroom
