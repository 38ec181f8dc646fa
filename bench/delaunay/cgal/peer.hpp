// CGAL with exact predicates. Each function copies its input into CGAL's types, and returns the job to time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom::bench::cgal {

struct Summary {
  std::size_t triangles = 0;
  double squared_sides = 0;  ///< Their sum, which hardly any other triangulation shares.
};
/// Builds a triangulation and drops it again. It sums the sides only if told to.
using Triangulate = std::function<Summary(bool with_sides)>;

/// From a range, which CGAL sorts in space itself.
Triangulate delaunay(std::span<const Point> points);
/// One by one, in their order, with a hierarchy to find their places.
Triangulate insertions(std::span<const Point> points);
/// From a range, with the lines and rings as constraints, which may cross.
Triangulate constrained_delaunay(const Geometry& geometry);

/// The areas of the convex pieces of a simple anticlockwise ring, by Hertel and Mehlhorn's method.
std::function<std::vector<double>()> convex_pieces(std::span<const Point> ring);

using Nearest = std::function<Point(Point)>;
/// Builds a k-d tree, which finds the nearest point many times as fast as CGAL's triangulation does.
std::function<Nearest()> nearest_of(std::span<const Point> points);

}  // namespace elbowroom::bench::cgal
