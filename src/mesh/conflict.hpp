// Whether a point spoils a triangle: the one test that makes a mesh Delaunay.
#pragma once

#include <cmath>

#include "core/circle_side.hpp"

namespace elbowroom::mesh {

/// `in_conflict`, without its filter.
[[nodiscard]] bool in_conflict_when_close(Point a, Point b, Point c, Point d);

/// Whether `d` lies in the circle through `a`, `b` and `c`, which run anticlockwise. The four are distinct.
/// On the circle, the greatest of them counts as a hair outside the circle of the others. That leaves exactly one
/// Delaunay triangulation (Edelsbrunner and Mücke, "Simulation of Simplicity").
[[nodiscard]] inline bool in_conflict(Point a, Point b, Point c, Point d) {
  const Point u = a - d;
  const Point v = b - d;
  const Point w = c - d;
  const double determinant = dot(u, u) * cross(v, w) + dot(v, v) * cross(w, u) + dot(w, w) * cross(u, v);
  // The terms' sizes add up to at most a third of this sum squared: a looser bound than `circle_side`'s, but cheaper.
  const double squares = dot(u, u) + dot(v, v) + dot(w, w);
  if (std::abs(determinant) > squares * squares * circle_error + 2 * underflow_error) [[likely]] {
    return determinant > 0;
  }
  return in_conflict_when_close(a, b, c, d);
}

/// The same for the ghost triangle left of a hull edge. Its circle is that half of the plane, and the open edge.
[[nodiscard]] inline bool in_conflict_with_ghost(Point from, Point to, Point point) {
  const int side = turn(from, to, point);
  return side != 0 ? side > 0 : (from < point) == (point < to);
}

}  // namespace elbowroom::mesh
