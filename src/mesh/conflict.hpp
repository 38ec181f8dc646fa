// Whether a point spoils a triangle: the one test that makes a mesh Delaunay.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "core/circle_side.hpp"
#include "core/two.hpp"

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

struct Conflicts {
  bool first;
  bool second;
};

/// `in_conflict(middle, start, left, d)` and `in_conflict(end, middle, right, d)`, side by side in vectors.
/// Returns whether its filter could decide both.
[[nodiscard, gnu::always_inline]] inline bool find_conflicts(const Point& start, const Point& middle, const Point& end,
                                                             const Point& left, const Point& right, const Point& d,
                                                             Conflicts& found) {
  using Bits = std::uint64_t __attribute__((vector_size(sizeof(Point))));
  struct Steps {
    Two x, y, square;
  };
  const auto steps_to = [&](const Point& a, const Point& b) {
    const Two p = as_two(a) - as_two(d);
    const Two q = as_two(b) - as_two(d);
    const Two x{p[0], q[0]};
    const Two y{p[1], q[1]};
    return Steps{x, y, x * x + y * y};
  };
  const auto crosses = [](const Steps& a, const Steps& b) { return a.x * b.y - a.y * b.x; };
  const Steps u = steps_to(middle, end);
  const Steps v = steps_to(start, middle);
  const Steps w = steps_to(left, right);
  const Two determinant = u.square * crosses(v, w) + v.square * crosses(w, u) + w.square * crosses(u, v);
  const Two squares = u.square + v.square + w.square;
  const Bits bits = std::bit_cast<Bits>(determinant);
  const Two size = std::bit_cast<Two>(bits & INT64_MAX);
  const Two bound = squares * squares * circle_error + 2 * underflow_error;
  found = {bits[0] >> 63 == 0, bits[1] >> 63 == 0};
  return size[0] > bound[0] && size[1] > bound[1];
}

/// The same for the ghost triangle left of a hull edge. Its circle is that half of the plane, and the open edge.
[[nodiscard]] inline bool in_conflict_with_ghost(Point from, Point to, Point point) {
  const int side = turn(from, to, point);
  return side != 0 ? side > 0 : (from < point) == (point < to);
}

}  // namespace elbowroom::mesh
