#include "index/point_grid.hpp"

#include <cmath>
#include <numeric>

namespace elbowroom {

Grid::Grid(const Box& box, double side) : origin_(box.min), rate_(1 / side) {
  const auto last = [&](double extent) { return extent * rate_ < infinity ? std::ceil(extent * rate_) - 1 : 0; };
  last_ = {std::max(last(box.width()), 1.0), std::max(last(box.height()), 1.0)};
  columns_ = static_cast<std::size_t>(last_.x) + 1;
  rows_ = static_cast<std::size_t>(last_.y) + 1;
}

double Grid::side_for(const Box& box, double count) {
  return std::max(
      {std::sqrt(box.width()) * std::sqrt(box.height() / count), box.width() / count, box.height() / count});
}

PointGrid::PointGrid(const Grid& grid, std::span<const Point> points)
    : Grid(grid), starts(size() + 1), order(points.size()) {
  for (const Point point : points) ++starts[cell_of(point)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (auto position = static_cast<std::uint32_t>(points.size()); position-- > 0;)
    order[--starts[cell_of(points[position])]] = position;
}

}  // namespace elbowroom
