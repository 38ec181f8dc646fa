// Winding numbers, by the edges that cross a ray from the point to the right.
#pragma once

#include <cstddef>

#include "core/turn.hpp"

namespace elbowroom::locating {

/// A point on an edge is counted as if it lay a hair to the right, and far less than that above.
struct Crossings {
  int winding = 0;
  bool touched = false;  ///< Whether the point is on one of the edges.

  /// Which way the tests go is a toss-up, so they are arithmetic and not branches.
  void add(Point from, Point to, Point point) {
    const int side = turn(from, to, point);
    const int rise = static_cast<int>(to.y > point.y) - static_cast<int>(from.y > point.y);
    winding += rise * static_cast<int>(rise == side);
    if (side == 0) [[unlikely]] {
      touched = touched || bounds(Segment{from, to}).contains(point);
    }
  }
};

[[nodiscard]] Crossings crossings_of_many(const Point* vertices, std::size_t edges, Point point);

/// Of the `edges` edges that follow one another from `vertices[0]` on.
[[nodiscard]] inline Crossings crossings_of(const Point* vertices, std::size_t edges, Point point) {
  if (edges >= 8) return crossings_of_many(vertices, edges, point);
  Crossings crossings;
  for (std::size_t i = 0; i < edges; ++i) crossings.add(vertices[i], vertices[i + 1], point);
  return crossings;
}

}  // namespace elbowroom::locating
