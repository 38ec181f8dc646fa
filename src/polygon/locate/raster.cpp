#include "polygon/locate/raster.hpp"

#include <numeric>

namespace elbowroom::locating {
namespace {

class Rasteriser {
 public:
  Rasteriser(const Point* vertices, const Frame& frame) : vertices_(vertices), frame_(frame) {}

  bool add_run(const Run& run, std::uint32_t number, std::size_t most_visits) {
    run_ = number;
    const std::uint32_t end = run.first + run.edges;
    if (vertices_[run.first] != vertices_[end]) {
      add_loose_end(vertices_[run.first], 1);
      add_loose_end(vertices_[end], -1);
    }
    if (run.edges == 0) return true;
    std::int32_t column = column_of(vertices_[run.first].x);
    for (std::uint32_t edge = run.first; edge < end;) {
      const std::int32_t next_column = column_of(vertices_[edge + 1].x);
      const bool ends_in_window = add_edge(edge, column, next_column);
      column = next_column;
      ++edge;
      if (ends_in_window) edge = add_edges_within_cell(edge, end, column);
      if (raster_.visits > most_visits) return false;
    }
    return true;
  }

  Raster finish() {
    std::vector<std::uint32_t> starts(frame_.grid.columns.count() + 1);
    for (const Stroke& stroke : raster_.strokes) ++starts[stroke.column + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Stroke> sorted(raster_.strokes.size());
    for (const Stroke& stroke : raster_.strokes) sorted[starts[stroke.column]++] = stroke;
    return {std::move(sorted), raster_.visits, raster_.edge_visits};
  }

 private:
  /// -1 left of the window, and one past the last right of it.
  [[nodiscard]] std::int32_t column_of(double x) const {
    if (x < frame_.window.min.x) return -1;
    return x >= frame_.window.max.x ? frame_.grid.columns.count() : frame_.grid.columns.number_of(x);
  }

  void add(const Stroke& stroke) {
    raster_.strokes.push_back(stroke);
    raster_.visits += stroke.rows;
    raster_.edge_visits += static_cast<std::size_t>(stroke.rows) * stroke.edges;
  }

  /// The ring goes on from here, round the window. That counts for the columns to the left, unless it is overhead.
  void add_loose_end(Point end, std::int16_t gain) {
    const std::int32_t column = column_of(end.x);
    const bool beyond = column == frame_.grid.columns.count();
    if (column <= 0 || (!beyond && end.y >= frame_.window.max.y)) return;
    add({.run = run_, .column = 0, .gain = gain});
    if (!beyond) add({.run = run_, .column = column, .gain = static_cast<std::int16_t>(-gain)});
  }

  /// Returns whether the edge ends in the window.
  bool add_edge(std::uint32_t edge, std::int32_t from_column, std::int32_t to_column) {
    const bool rightwards = from_column <= to_column;
    const Point left = vertices_[rightwards ? edge : edge + 1];
    const Point right = vertices_[rightwards ? edge + 1 : edge];
    const auto [first, last] = std::minmax(from_column, to_column);
    const auto [lowest, highest] = std::minmax(left.y, right.y);
    const Point step = right - left;
    // It covers the six roundings of `height_at`. If the step overflows, only the heights of the ends are known.
    const double error =
        std::isfinite(step.x) && std::isfinite(step.y) ? std::max(-lowest, highest) * 0x1p-48 + 0x1p-1000 : infinity;
    const auto height_at = [&](std::int32_t column) {
      return error == infinity ? 0 : left.y + (frame_.left_of(column) - left.x) / step.x * step.y;
    };

    const std::int32_t columns = frame_.grid.columns.count();
    double entry = first < 0 && last >= 0 ? height_at(0) : left.y;
    for (std::int32_t column = std::max(first, 0); column <= last && column < columns; ++column) {
      const double exit = column == last ? right.y : height_at(column + 1);
      add_stroke(edge, column, std::max(lowest, std::min({entry, exit, highest}) - error),
                 std::min(highest, std::max({entry, exit, lowest}) + error), from_column > column, to_column > column);
      entry = exit;
    }
    const double y = vertices_[edge + 1].y;
    return to_column >= 0 && to_column < columns && y >= frame_.window.min.y && y < frame_.window.max.y;
  }

  void add_stroke(std::uint32_t edge, std::int32_t column, double low, double high, bool starts_beyond,
                  bool ends_beyond) {
    if (low >= frame_.window.max.y) return;
    const bool below = high < frame_.window.min.y;
    const std::int32_t low_row = below ? 0 : frame_.grid.rows.number_of(low);
    const std::int32_t rows = below ? 0 : frame_.grid.rows.number_of(high) - low_row + 1;
    const auto gain = static_cast<std::int16_t>(static_cast<int>(ends_beyond) - static_cast<int>(starts_beyond));
    add({run_, edge, 1, column, low_row, rows, gain, starts_beyond, ends_beyond});
  }

  /// Adds the edges from `first` on that stay in one cell, as most do in a fine outline. Returns the next.
  std::uint32_t add_edges_within_cell(std::uint32_t first, std::uint32_t end, std::int32_t column) {
    const std::int32_t row = frame_.grid.rows.number_of(vertices_[first].y);
    const Box cell = frame_.cell(column, row);
    const auto within = [&](Point p) {
      return p.x >= cell.min.x && p.x < cell.max.x && p.y >= cell.min.y && p.y < cell.max.y;
    };
    std::uint32_t edge = first;
    while (edge < end && within(vertices_[edge + 1])) ++edge;
    if (edge > first) add({run_, first, edge - first, column, row, 1, 0, false, false});
    return edge;
  }

  const Point* vertices_;
  Frame frame_;
  std::uint32_t run_ = 0;
  Raster raster_;
};

}  // namespace

std::optional<Raster> rasterise(const Point* vertices, std::span<const Run> runs, const Frame& frame,
                                std::size_t most_visits) {
  Rasteriser rasteriser(vertices, frame);
  for (std::uint32_t number = 0; number < runs.size(); ++number) {
    if (!rasteriser.add_run(runs[number], number, most_visits)) return {};
  }
  return rasteriser.finish();
}

}  // namespace elbowroom::locating
