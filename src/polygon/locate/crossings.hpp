// Winding numbers, by the edges that cross a ray from the point to the right.
#pragma once

#include <cstddef>
#include <span>

#include "core/turn.hpp"

namespace elbowroom::locating {

/// A point on an edge is counted as if it lay a hair to the right, and far less than that above.
struct Crossings {
  int winding = 0;
  int touches = 0;  ///< How many of the edges the point is on.
  const Point* last_touched = nullptr;

  /// The edge from `edge[0]` to `edge[1]`. Its side is a toss-up, and a compiler makes a branch of the one that `turn`
  /// returns, so the filter's value is used as a number.
  [[gnu::always_inline]] void add(const Point* edge, const Point& point) {
    const double left = (edge[1].x - edge[0].x) * (point.y - edge[0].y);
    const double right = (edge[1].y - edge[0].y) * (point.x - edge[0].x);
    double side = left - right;
    if (!(std::abs(side) > cross_error * (std::abs(left) + std::abs(right)) + underflow_error)) [[unlikely]] {
      side = side_exactly(edge, point);
      if (side == 0 && bounds(Segment{edge[0], edge[1]}).contains(point)) {
        ++touches;
        last_touched = edge;
      }
    }
    const int rise = static_cast<int>(edge[1].y > point.y) - static_cast<int>(edge[0].y > point.y);
    winding += rise * static_cast<int>(rise * side > 0);
  }

 private:
  static int side_exactly(const Point* edge, const Point& point);
};

[[nodiscard]] Crossings crossings_of_many(const Point* vertices, std::size_t edges, const Point& point);

/// The first edge from `first` on whose heights reach `y`, or one before it among the last few. `first` is an edge.
[[nodiscard]] std::size_t skip_to_level(std::span<const Point> vertices, std::size_t first, double y);

/// Of the `edges` edges that follow one another from `vertices[0]` on.
[[nodiscard]] inline Crossings crossings_of(const Point* vertices, std::size_t edges, const Point& point) {
  if (edges >= 8) return crossings_of_many(vertices, edges, point);
  Crossings crossings;
  for (std::size_t i = 0; i < edges; ++i) crossings.add(vertices + i, point);
  return crossings;
}

}  // namespace elbowroom::locating
