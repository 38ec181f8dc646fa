// Whether a point spoils a triangle: the one test that makes a mesh Delaunay.
#pragma once

#include <cmath>

#include "core/circle_side.hpp"

namespace elbowroom::mesh {

/// The stages behind the filter. They rely on its having failed, so only `in_conflict` may call this.
[[nodiscard]] bool in_conflict_when_close(const Point& a, const Point& b, const Point& c, const Point& d,
                                          double squares);

/// Whether `d` lies in the circle through `a`, `b` and `c`, which run anticlockwise, so that the edge from `a` to `b`
/// must go. `d` lies on that edge or beyond it. If it is on the circle, the edge goes when it ends at the greatest of
/// the four, as if that lay a hair outside. That leaves exactly one Delaunay triangulation (Edelsbrunner and Mücke,
/// "Simulation of Simplicity").
[[nodiscard]] inline bool in_conflict(const Point& a, const Point& b, const Point& c, const Point& d) {
  const Point u = a - d;
  const Point v = b - d;
  const Point w = c - d;
  const double determinant = dot(u, u) * cross(v, w) + dot(v, v) * cross(w, u) + dot(w, w) * cross(u, v);
  // The terms' sizes add up to at most a third of this sum squared: a looser bound than `circle_side`'s, but cheaper.
  const double squares = dot(u, u) + dot(v, v) + dot(w, w);
  if (std::abs(determinant) > squares * squares * circle_error + 2 * underflow_error) [[likely]] {
    return determinant > 0;
  }
  return in_conflict_when_close(a, b, c, d, squares);
}

/// The same for the ghost triangle left of a hull edge. Its circle is that half of the plane, and the open edge.
[[nodiscard]] inline bool in_conflict_with_ghost(Point from, Point to, Point point) {
  const int side = turn(from, to, point);
  return side != 0 ? side > 0 : (from < point) == (point < to);
}

}  // namespace elbowroom::mesh
