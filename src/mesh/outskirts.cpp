#include "mesh/outskirts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "elbowroom/region.hpp"

namespace elbowroom::mesh {
namespace {

/// Above three times the root of 2, so that a circle covers its block, and below 5, so that it stays within two cells.
constexpr double cells_a_width = 4.3;

/// Sets each flag that has a set one at any of the next `count` steps of `stride`.
void spread_back(std::vector<std::uint8_t>& flags, std::size_t stride, int count) {
  const std::span<std::uint8_t> all(flags);
  for (; count > 0; --count) {
    for (std::size_t cell = 0; cell + stride < all.size(); ++cell) all[cell] |= all[cell + stride];
  }
}

}  // namespace

std::optional<Outskirts> Outskirts::of(std::span<const Point> cloud, double widest) {
  const Box box = bounds(cloud);
  const auto count = static_cast<double>(cloud.size());
  // Finer cells leave a thinner rim, until gaps open between the points by chance.
  const double side = std::min(widest / cells_a_width, Grid::side_for(box, count / 3));
  if (!(side > Grid::side_for(box, 2 * count) && side > magnitude(box) * 0x1p-40 + 1e-100 && side < 1e100)) return {};

  Outskirts result;
  result.width_ = side * cells_a_width;
  // Its margin is all gaps, so it does no harm that a row's end runs on into the next.
  const Grid& grid = result.grid_ = Grid(box.grown(3 * side), side);
  std::vector<std::uint8_t>& gaps = result.gaps_;
  gaps.resize(grid.size());
  for (const Point point : cloud) gaps[grid.cell_of(point)] = 1;
  spread_back(gaps, 1, 1);
  spread_back(gaps, grid.columns(), 1);
  for (std::uint8_t& gap : gaps) gap ^= 1;

  // A cell is within two of the blocks that start from three before it to two after it.
  std::vector<std::uint8_t> kept(3 * grid.columns() + 3);
  kept.insert(kept.end(), gaps.begin(), gaps.end());
  spread_back(kept, 1, 5);
  spread_back(kept, grid.columns(), 5);
  for (const Point point : cloud) {
    if (kept[grid.cell_of(point)] == 0) continue;
    if (2 * result.points_.size() > cloud.size()) return {};
    result.points_.push_back(point);
  }
  return result;
}

bool Outskirts::is_in_gap(Point centre) const {
  const auto [column, row] = grid_.block_at(centre);
  return gaps_[row * grid_.columns() + column] != 0;
}

std::optional<double> Outskirts::least_distance(std::span<const Point> cloud) const {
  const PointGrid grid(grid_, cloud);
  const std::vector<Point> points = to_points(grid.order, [&](std::uint32_t position) { return cloud[position]; });
  // Some point was dropped, so the block beside its cell has another that is nearer to it than this.
  double least = width_ * width_;
  double reach = width_;
  std::size_t tries_left = 128 * points.size();
  for (std::size_t place = 0; place < points.size(); ++place) {
    const Point point = points[place];
    const std::size_t left = grid.column_of(point.x - reach);
    const std::size_t right = grid.column_of(point.x + reach);
    for (std::size_t row = grid.row_of(point.y), top = grid.row_of(point.y + reach); row <= top; ++row) {
      const std::size_t end = grid.starts[row * grid.columns() + right + 1];
      for (auto other = std::max<std::size_t>(place + 1, grid.starts[row * grid.columns() + left]); other < end;
           ++other) {
        if (--tries_left == 0) return {};
        const double square = dot(points[other] - point, points[other] - point);
        if (square >= least || points[other] == point) continue;
        least = square;
        reach = std::sqrt(least) * (1 + 0x1p-40);
      }
    }
  }
  return least > 1e-250 ? std::optional(std::sqrt(least)) : std::nullopt;
}

}  // namespace elbowroom::mesh
