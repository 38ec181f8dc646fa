// Which cells of a grid each edge may meet, and how the winding numbers change from cell to cell.
#pragma once

#include <optional>
#include <span>

#include "polygon/locate/index.hpp"

namespace elbowroom::locating {

/// A grid laid over one cell of a coarser one, with which its outer cells end.
struct Frame {
  Grid grid;
  Box window;

  [[nodiscard]] double left_of(std::int32_t column) const {
    if (column == 0) return window.min.x;
    return column == grid.columns.count() ? window.max.x : grid.columns.border(column);
  }
  [[nodiscard]] double bottom_of(std::int32_t row) const {
    if (row == 0) return window.min.y;
    return row == grid.rows.count() ? window.max.y : grid.rows.border(row);
  }
  [[nodiscard]] Box cell(std::int32_t column, std::int32_t row) const {
    return {{left_of(column), bottom_of(row)}, {left_of(column + 1), bottom_of(row + 1)}};
  }
};

/// Edges of one run, in one column. Rounding may add a row that they miss, which does no harm.
struct Stroke {
  std::uint32_t run;
  std::uint32_t first;
  std::uint32_t edges;
  std::int32_t column;
  std::int32_t low_row;
  std::int32_t rows;  ///< None if the edges pass below the window.
  /// What the ring's winding number gains from `low_row` up: 1 or -1 if an edge crosses the column's right side.
  /// A stroke of no edges stands for those that are not in the window, and its gain lasts for all later columns too.
  std::int16_t gain;
  bool starts_beyond;  ///< The column's right side.
  bool ends_beyond;
};

struct Raster {
  std::vector<Stroke> strokes;  ///< By column, and then in the order of the input.
  std::size_t visits = 0;       ///< The sum of their rows.
  std::size_t edge_visits = 0;  ///< The same, for each of their edges.
};

/// Nothing if there would be more than `most_visits`.
[[nodiscard]] std::optional<Raster> rasterise(const Point* vertices, std::span<const Run> runs, const Frame& frame,
                                              std::size_t most_visits);

}  // namespace elbowroom::locating
