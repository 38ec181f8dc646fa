// What a collider holds: convex pieces for any query, and two views of them that make common queries quick.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "collide/boxes.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/collision.hpp"

namespace elbowroom {
namespace collision {

/// Larger coordinates are refused, so that no product overflows.
inline constexpr double largest_number = 1e100;

/// A corner of a piece, with the edge that starts there.
struct Vertex {
  Point at;
  Point normal;  // outward, at length 1
  double angle;  // of the edge: it rises from corner to corner, from -90 to 270
};

/// A point, a segment (with an edge each way) or a strictly convex polygon, anticlockwise.
using Corners = std::span<const Vertex>;

struct Piece {
  std::uint32_t first;
  std::uint32_t count;
  /// A seam between two polygons or a joint between two segments. It adds no point to the shape, but it is a part of
  /// the shape's interior that is in the interior of no other piece.
  bool inner = false;
};

inline constexpr std::size_t lane_count = 8;

/// A convex polygon of few corners, in columns. The last corner is repeated to fill them.
struct alignas(64) SmallPolygon {
  double x[lane_count], y[lane_count], normal_x[lane_count], normal_y[lane_count];
};

/// Consecutive edges of one ring or line, in columns. Edges of no length at its end fill them.
struct alignas(64) Run {
  double from_x[lane_count], from_y[lane_count], to_x[lane_count], to_y[lane_count];

  [[nodiscard]] Segment edge(std::size_t i) const { return {{from_x[i], from_y[i]}, {to_x[i], to_y[i]}}; }
  /// From 0 to `lane_count`.
  [[nodiscard]] Point vertex(std::size_t i) const { return i == 0 ? edge(0).from : edge(i - 1).to; }
};

struct Outline {
  std::vector<Run> runs;
  std::vector<Box> boxes;
  std::size_t area_runs = 0;          // those of rings come first
  std::vector<std::uint32_t> starts;  // the first run of each ring or line
  BoxIndex index;                     // of `boxes`, if there are more than `lane_count`
};

/// A form with no pieces, which is many times as quick to make. The region is valid.
[[nodiscard]] Collider::Form outline_of(const Region& region, const Lines& lines, std::span<const Point> points);

/// A point, as a shape.
[[nodiscard]] Posed dot_at(Point point);

}  // namespace collision

struct Collider::Form {
  /// Of the pieces, without the radius.
  Box bounds;
  double radius = 0;
  /// No point has a larger |x| + |y|.
  double scale = 0;
  /// The corners of `small`, or 0 if the shape is no such polygon or has a radius.
  std::uint32_t small_count = 0;
  /// Whether it is a point or circle at (0, 0), which no turn changes.
  bool is_centred = false;
  std::optional<collision::Rectangle> rectangle;
  collision::SmallPolygon small;

  std::vector<collision::Vertex> vertices;
  /// Neighbours are close in this order.
  std::vector<collision::Piece> pieces;
  /// If there are several, a binary tree of their boxes: a node, and then the trees of its two halves.
  std::vector<Box> tree;
  collision::Outline outline;

  [[nodiscard]] bool empty() const { return pieces.empty(); }
  [[nodiscard]] bool convex() const { return pieces.size() == 1; }
  [[nodiscard]] collision::Corners corners(std::uint32_t piece) const {
    return std::span(vertices).subspan(pieces[piece].first, pieces[piece].count);
  }
};

}  // namespace elbowroom
