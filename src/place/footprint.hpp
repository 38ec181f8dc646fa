// Minkowski sums of convex obstacles with a shape that is turned through 180 degrees.
#pragma once

#include <span>
#include <vector>

#include "place/collision_space.hpp"

namespace elbowroom {

/// A convex obstacle: a dot, an edge or a polygon, to be shifted by `shift` and grown by `margin`.
struct Convex {
  std::span<const Point> corners;
  Point shift;
  double margin = 0;
};

/// A shape, prepared for summing.
///
/// Two convex shapes are apart exactly if they are apart along the normal of some edge of either. So their sum is one
/// slab for each such normal, and a margin merely widens the slabs.
class Footprint {
 public:
  Footprint() = default;
  /// Keeps a reference to `shape`.
  explicit Footprint(const Shape& shape);

  [[nodiscard]] const Shape& shape() const { return *shape_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }

  /// Adds one blocker for each piece, leaving out those that cannot reach a position in `window`.
  void block(const Convex& obstacle, const Box& window, CollisionSpace& space) const;
  /// The same for each piece of another shape.
  void block(const Footprint& other, Point shift, double margin, const Box& window, CollisionSpace& space) const;

 private:
  struct Piece {
    Box bounds;
    std::uint32_t first_axis;
    std::uint32_t axis_count;
  };

  /// Axes that every piece has.
  [[nodiscard]] std::span<const Slab> shared_axes() const {
    return std::span(axes_).first(alike_ ? pieces_.front().axis_count : 0);
  }

  const Shape* shape_ = nullptr;
  bool alike_ = true;  // all pieces have the same axes
  Box bounds_;
  std::vector<Piece> pieces_;
  std::vector<Slab> axes_;  // the extent of each piece along each of its normals
};

/// The corner of an anticlockwise convex polygon that is furthest along a heading, as that turns left by less than half
/// a turn at a time. A whole turn takes linear time.
class Calliper {
 public:
  Calliper(std::span<const Point> convex, Point heading);
  Point turn_to(Point heading);

 private:
  std::span<const Point> convex_;
  std::size_t corner_ = 0;
};

/// The extent of `points` along `normal`.
[[nodiscard]] Slab extent_along(Point normal, std::span<const Point> points);

/// The point of `shape` that is nearest to `point`, which is outside it.
[[nodiscard]] Point nearest_on(const Shape& shape, Point point);

/// A point inside a convex polygon.
[[nodiscard]] Point middle_of(std::span<const Point> convex);

}  // namespace elbowroom
