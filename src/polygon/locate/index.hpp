// The index of a Locator: grids within grids, whose cells hold an answer or the few edges that decide it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "elbowroom/locator.hpp"
#include "polygon/locate/sketch.hpp"

namespace elbowroom::locating {

/// The columns or the rows of a grid. Their borders are multiples of a power of two, so they are exact and each double
/// belongs to just one. Each holds its lower border. The first and the last reach out as far as need be.
struct Axis {
  double size = 1;
  double scale = 1;  ///< 1 / size.
  double first = 0;  ///< Where the first would start, in sizes.
  double last = 0;   ///< The number of the last.

  [[nodiscard]] std::int32_t count() const { return static_cast<std::int32_t>(last) + 1; }
  [[nodiscard]] double border(std::int32_t number) const { return (first + number) * size; }
  /// NaN belongs to the first.
  [[nodiscard]] std::int32_t number_of(double value) const {
    const auto number = static_cast<std::int32_t>(std::min(last, std::max(0.0, value * scale - first)));
    // Rounding can only have pushed it up, and only across one border.
    return std::max(0, number - static_cast<std::int32_t>(border(number) > value));
  }
};

struct Grid {
  Axis columns;
  Axis rows;
  std::int32_t first_cell = 0;  ///< Its cells follow, column by column.

  [[nodiscard]] std::size_t cell_count() const { return static_cast<std::size_t>(columns.count()) * rows.count(); }
  [[nodiscard]] std::int32_t cell_of(Point point) const {
    return first_cell + columns.number_of(point.x) * rows.count() + rows.number_of(point.y);
  }
};

/// From -1 up, the answer of `find` for the whole cell. Below that, the position of its runs, grid or fence.
using Cell = std::int32_t;

[[nodiscard]] constexpr Cell cell_of_runs(std::size_t position) { return -2 - 4 * static_cast<Cell>(position); }
[[nodiscard]] constexpr Cell cell_of_grid(std::size_t position) { return cell_of_runs(position) - 1; }
[[nodiscard]] constexpr Cell cell_of_fence(std::size_t position) { return cell_of_runs(position) - 3; }
[[nodiscard]] constexpr bool is_answer(Cell cell) { return cell >= -1; }
/// By a grid or a fence.
[[nodiscard]] constexpr bool is_divided(Cell cell) { return (static_cast<int>(!is_answer(cell)) & cell) != 0; }
[[nodiscard]] constexpr std::size_t position_of(Cell cell) { return static_cast<std::uint32_t>(-2 - cell) / 4; }
[[nodiscard]] constexpr Location location_of(Cell answer) { return answer < 0 ? Location::outside : Location::inside; }

struct Post {
  std::uint32_t edge;  ///< Its first vertex.
  Cell answer_on_left;
};

/// The edges of a cell, if each spans its height and no two cross.
struct Fence {
  std::vector<Post> posts;  ///< From left to right. The last has no edge, and only the answer right of all.
  Cell runs;                ///< For a point on one of them.

  [[nodiscard]] Cell cell_of(const Point* vertices, const Point& point) const;
};

struct Budget {
  double queries = 0;
  double bytes = 0;
};

struct Index {
  /// It views the vertices. `rings` has a run for each whole ring.
  Index(std::span<const Point> all_vertices, std::span<const Run> rings, Budget budget);

  /// One step down from a cell that is divided.
  [[nodiscard]] Cell finer(Cell cell, const Point& point) const {
    const std::size_t position = position_of(cell);
    if (cell == cell_of_fence(position)) return fences[position].cell_of(vertices.data(), point);
    return cells[grids[position].cell_of(point)];
  }
  /// In a cell that has runs.
  [[nodiscard]] Whereabouts search(Cell cell, const Point& point) const {
    if (sketch) return sketch->search(vertices.data(), point);
    return locating::search(vertices.data(), &runs[position_of(cell)], point);
  }
  /// Beyond the vertices.
  [[nodiscard]] std::size_t bytes() const;

  std::span<const Point> vertices;
  std::vector<Run> runs;
  std::vector<Cell> cells;
  std::vector<Grid> grids;
  std::vector<Fence> fences;
  Grid top;                      ///< Over the whole plane. It is a single cell if no finer one repays.
  std::optional<Sketch> sketch;  ///< Of that single cell.
};

}  // namespace elbowroom::locating
