// Of a dense cloud of points, only those beside a gap matter to an outline, and only they need be triangulated.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "index/point_grid.hpp"

namespace elbowroom::mesh {

/// Call a triangle wide if its circle's diameter is `width()` or more, and a block of two by two cells a gap if it
/// holds no point. The points within two cells of a gap are kept.
///
/// A wide circle covers the block nearest to its centre. If it holds no kept point, that block is thus either a gap or
/// among dropped points, and two such blocks are never neighbours. If it is a gap, the circle holds no dropped point:
/// a circle of just that width could slide inside it up to the point, from gap to gap. So the wide Delaunay triangles
/// of the whole cloud are those of the kept points whose centres are in gaps, and no long edge leads to the others.
class Outskirts {
 public:
  /// With a width of `widest` at most. Nothing if it would not pay, or the numbers are extreme. The points are finite.
  [[nodiscard]] static std::optional<Outskirts> of(std::span<const Point> cloud, double widest = infinity);

  [[nodiscard]] double width() const { return width_; }
  /// In their given order.
  [[nodiscard]] std::span<const Point> points() const { return points_; }
  [[nodiscard]] bool is_in_gap(Point centre) const;
  /// The least distance between two distinct points of the cloud. Nothing if they are too crowded for this grid.
  [[nodiscard]] std::optional<double> least_distance(std::span<const Point> cloud) const;

 private:
  double width_ = 0;
  Grid grid_;
  std::vector<std::uint8_t> gaps_;  // for each cell, whether the block that starts there is one
  std::vector<Point> points_;
};

}  // namespace elbowroom::mesh
