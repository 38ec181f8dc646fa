// Moving shapes. A `Shape` here is a Point, a Region, Lines or a Geometry.
//
// Each vertex is mapped and rounded by itself, and none is added or dropped. Rounding can make a valid region invalid
// where a vertex all but touches an edge. A coordinate that leaves the range of doubles throws.
#pragma once

#include "elbowroom/region.hpp"

namespace elbowroom {

/// Applies `map` as if `about` were the origin, so precision is kept however far that is from (0, 0).
[[nodiscard]] Point transformed(Point point, const Transform& map, Point about = {});
/// Under a mirror image the vertices of each ring are reversed, so that it runs the same way round as before.
[[nodiscard]] Region transformed(const Region& region, const Transform& map, Point about = {});
[[nodiscard]] Lines transformed(const Lines& lines, const Transform& map, Point about = {});
[[nodiscard]] Geometry transformed(const Geometry& geometry, const Transform& map, Point about = {});

/// The mirror image in the line through (0, 0) along `heading`. Exact for the axes and diagonals. Throws for (0, 0).
[[nodiscard]] Transform reflection(Point heading);

template <class Shape>
[[nodiscard]] Shape shifted(const Shape& shape, Point step) {
  return transformed(shape, Transform::shift(step));
}

template <class Shape>
[[nodiscard]] Shape scaled(const Shape& shape, double factor, Point about = {}) {
  return transformed(shape, Transform::scale(factor, factor), about);
}

/// A quarter turn gives each coordinate exactly, if a double can hold it.
template <class Shape>
[[nodiscard]] Shape rotated(const Shape& shape, double degrees, Point about = {}) {
  return transformed(shape, Transform::rotate(degrees), about);
}

/// In the line through both ends of `mirror`.
template <class Shape>
[[nodiscard]] Shape reflected(const Shape& shape, const Segment& mirror) {
  return transformed(shape, reflection(mirror.to - mirror.from), mirror.from);
}

struct Polar {
  double distance = 0;
  double degrees = 0;
};

/// The angle is above -180 and up to 180.
[[nodiscard]] Polar to_polar(Point point, Point centre = {});
[[nodiscard]] Point from_polar(Polar polar, Point centre = {});

}  // namespace elbowroom
