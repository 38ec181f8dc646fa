// Square cells over a box. Where points are spread about evenly, it finds their neighbours with no search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// Its cells are numbered row by row. Those at the border also hold all that lies beyond it. A greater coordinate
/// never has a lower column or row, however it is rounded.
class Grid {
 public:
  Grid() = default;
  /// It has two rows and two columns at least. The caller sees to it that cells of this side are not too many.
  Grid(const Box& box, double side);
  /// The side for about `count` cells, and never three times as many.
  [[nodiscard]] static double side_for(const Box& box, double count);

  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t size() const { return columns_ * rows_; }
  [[nodiscard]] std::size_t column_of(double x) const { return whole((x - origin_.x) * rate_, last_.x); }
  [[nodiscard]] std::size_t row_of(double y) const { return whole((y - origin_.y) * rate_, last_.y); }
  [[nodiscard]] std::size_t cell_of(Point point) const { return row_of(point.y) * columns_ + column_of(point.x); }

  struct Cell {
    std::size_t column;
    std::size_t row;
  };
  /// The first of the two by two cells that are nearest to `point`.
  [[nodiscard]] Cell block_at(Point point) const {
    const Point place = (point - origin_) * rate_;
    return {whole(place.x - 0.5, last_.x - 1), whole(place.y - 0.5, last_.y - 1)};
  }

 private:
  /// NaN gives 0.
  static std::size_t whole(double place, double most) {
    return static_cast<std::size_t>(static_cast<std::int64_t>(std::min(most, std::max(0.0, place))));
  }

  Point origin_;
  double rate_ = 0;
  Point last_;
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
};

/// Points sorted by cell, in O(n). Within a cell they keep their order.
struct PointGrid : Grid {
  PointGrid() = default;
  PointGrid(const Grid& grid, std::span<const Point> points);

  std::vector<std::uint32_t> starts;  ///< In `order`, for each cell and for one past the last.
  std::vector<std::uint32_t> order;   ///< Positions in the points.
};

}  // namespace elbowroom
