#include "polygon/locate/plan.hpp"

#include <cmath>
#include <numbers>

#include "polygon/extent.hpp"

namespace elbowroom::locating {
namespace {

// Rough costs, in nanoseconds. Only their ratios matter.
constexpr double to_descend = 3;
constexpr double to_start_search = 12;
constexpr double to_search_run = 8;
constexpr double to_search_edge = 0.4;
constexpr double to_start_grid = 1000;
constexpr double to_build_cell = 1.5;
constexpr double to_build_run = 50;
constexpr double to_build_edge = 8;
constexpr double to_build_post = 40;
/// A search that costs less than this is left as it is.
constexpr double crowded_search = 64;

double edges_in(std::span<const Run> runs) {
  std::size_t edges = 0;
  for (const Run& run : runs) edges += run.edges;
  return static_cast<double>(edges);
}

double search_cost(double runs, double edges) {
  return to_start_search * std::min(runs, 1.0) + to_search_run * runs + to_search_edge * edges;
}

Point clamped(Point point, const Box& box) {
  return {std::min(std::max(point.x, box.min.x), box.max.x), std::min(std::max(point.y, box.min.y), box.max.y)};
}

/// From a sample, the range that holds all but a few coordinates, with a wide margin.
std::pair<double, double> bulk_of(std::vector<Point>& sample, double Point::*axis) {
  const std::size_t few = sample.size() / 32;
  std::ranges::nth_element(sample, sample.begin() + few, {}, axis);
  const double low = sample[few].*axis;
  std::ranges::nth_element(sample, sample.end() - 1 - few, {}, axis);
  const double high = sample[sample.size() - 1 - few].*axis;
  return {low - (high - low) / 4, high + (high - low) / 4};
}

/// Far islands are left to the outer cells, so that the grid is spent on the mainland.
Box without_outliers(const Point* vertices, std::span<const Run> runs, const Box& box) {
  constexpr std::size_t sample_size = 128;
  const auto step = static_cast<std::size_t>(edges_in(runs)) / sample_size;
  if (step < 4) return box;
  std::vector<Point> sample;
  std::size_t next = 0;
  for (const Run& run : runs) {
    for (; next < run.edges; next += step) sample.push_back(clamped(vertices[run.first + next], box));
    next -= run.edges;
  }
  const auto [left, right] = bulk_of(sample, &Point::x);
  const auto [bottom, top] = bulk_of(sample, &Point::y);
  const Box bulk{clamped({left, bottom}, box), clamped({right, top}, box)};
  // A sample can fall in step with a regular shape, and see only one side of it.
  const auto in_bulk = [&](Point vertex) { return bulk.contains(clamped(vertex, box)); };
  std::size_t kept = 0;
  for (const Run& run : runs) kept += std::ranges::count_if(std::span(vertices + run.first, run.edges), in_bulk);
  return kept > step * sample_size * 7 / 8 ? bulk : box;
}

/// What the grid is to span. If most vertices are in the window it spans only those, so that a few long edges to far
/// places do not leave all the rest in one cell.
Box focus_of(const Point* vertices, std::span<const Run> runs, const Box& window) {
  Box all;
  Box within;
  std::ptrdiff_t majority = 0;
  for (const Run& run : runs) {
    if (run.edges == 0) continue;
    const std::span points(vertices + run.first, run.edges + 1);
    if (const Box box = finite_bounds(points); window.contains(box)) {
      within.add(box);
      majority += std::ssize(points);
      continue;
    }
    for (const Point vertex : points) {
      const bool inside = window.contains(vertex);
      (inside ? within : all).add(vertex);
      majority += inside ? 1 : -4;
    }
  }
  if (majority > 0) return within;
  all.add(within);
  return {clamped(all.min, window), clamped(all.max, window)};
}

/// Halved, so that it cannot overflow.
Point half_step(Point from, Point to) { return to * 0.5 - from * 0.5; }

/// How many times the edges cross the width and the height of `focus`, all told.
Point travel_in(const Point* vertices, std::span<const Run> runs, const Box& focus) {
  const Point extent = half_step(focus.min, focus.max);
  const Point scale{1 / std::max(extent.x, 0x1p-1000), 1 / std::max(extent.y, 0x1p-1000)};
  Point travel;
  for (const Run& run : runs) {
    Point from = clamped(vertices[run.first], focus);
    for (const Point vertex : std::span(vertices + run.first + 1, run.edges)) {
      const Point to = clamped(vertex, focus);
      const Point step = half_step(from, to);
      travel = travel + Point{std::abs(step.x) * scale.x, std::abs(step.y) * scale.y};
      from = to;
    }
  }
  return travel;
}

/// About `count` columns from `low` to `high`, and a spare one at each end if the window goes on there.
Axis axis_over(double low, double high, double count, double window_low, double window_high) {
  const double wanted = (high * 0.5 - low * 0.5) / count * (2 * std::numbers::sqrt2);
  // Any finer, and the borders would not be exact.
  const double finest = std::max({-low * 0x1p-49, high * 0x1p-49, 0x1p-1000});
  const double size = std::ldexp(1.0, std::ilogb(std::min(std::max(wanted, finest), 0x1p1020)));
  double first = std::floor(low / size) - 1;
  double last = std::floor(high / size) + 1;
  while (first < last && (first + 1) * size <= window_low) ++first;
  while (first < last && last * size >= window_high) --last;
  return {size, 1 / size, first, last - first};
}

}  // namespace

double most_queries_for_sketch(std::span<const Run> rings) {
  // A grid's build grows with the edges, and on a map the stretches that a ray meets grow with the root of those.
  const double edges = edges_in(rings);
  return search_cost(static_cast<double>(rings.size()), edges) > crowded_search ? 4 * std::sqrt(edges) : 0;
}

bool crowded(std::span<const Run> runs, Budget budget) {
  const double cost = search_cost(static_cast<double>(runs.size()), edges_in(runs));
  return cost > crowded_search && cost * budget.queries > to_start_grid;
}

bool repays_fence(std::span<const Run> runs, Budget budget) {
  const double edges = edges_in(runs);
  return budget.queries * search_cost(static_cast<double>(runs.size()), edges) > to_build_post * edges &&
         sizeof(Fence) + (edges + 1) * sizeof(Post) <= budget.bytes;
}

std::optional<Grid> plan_grid(const Point* vertices, std::span<const Run> runs, const Box& window, Budget budget) {
  const auto run_count = static_cast<double>(runs.size());
  const double edges = edges_in(runs);
  double least_cost = budget.queries * search_cost(run_count, edges);
  const double fixed_cost = to_start_grid + to_build_edge * edges + budget.queries * to_descend;
  if (edges == 0 || fixed_cost + to_build_run * run_count >= least_cost) return {};

  const Box focus = without_outliers(vertices, runs, focus_of(vertices, runs, window));
  const Point travel = travel_in(vertices, runs, focus);
  // Cells are long the way that the edges run, since that cuts the fewest: an upright comb gets tall, thin ones.
  const double columns_per_row = (travel.y + 1) / (travel.x + 1);
  Point best;
  for (int doublings = 2; doublings <= 28; ++doublings) {
    const double cells = 1 << doublings;
    const double columns = std::clamp(std::sqrt(cells * columns_per_row), 1.0, cells);
    const double rows = cells / columns;
    const double cuts = travel.x * (columns - 1) + travel.y * (rows - 1);
    if (cells * sizeof(Cell) + (run_count + cuts) * sizeof(Run) > budget.bytes / 2) break;
    const double cost = fixed_cost + to_build_cell * cells + to_build_run * (run_count + cuts) +
                        budget.queries * search_cost((run_count + cuts) / cells, (edges + cuts) / cells);
    if (cost >= least_cost) continue;
    least_cost = cost;
    best = {columns, rows};
  }
  if (best.x == 0) return {};
  const Grid grid{axis_over(focus.min.x, focus.max.x, best.x, window.min.x, window.max.x),
                  axis_over(focus.min.y, focus.max.y, best.y, window.min.y, window.max.y)};
  if (grid.cell_count() == 1) return {};
  return grid;
}

}  // namespace elbowroom::locating
