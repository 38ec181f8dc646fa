// Builds the index. No predicate is needed: winding numbers follow from the order in which edges cross each column.
#include "polygon/locate/index.hpp"

#include <bit>
#include <deque>
#include <utility>

#include "core/checkpoint.hpp"
#include "polygon/locate/cover.hpp"
#include "polygon/locate/fence.hpp"
#include "polygon/locate/plan.hpp"
#include "polygon/locate/raster.hpp"

namespace elbowroom::locating {
namespace {

/// Finer grids stop here even if they still repay, which takes detail at dozens of scales in one place.
constexpr int deepest = 32;

/// A cell that may get a finer grid.
struct Job {
  std::size_t cell;
  std::vector<Run> runs;
  Box window;
  Budget budget;
  int depth;
};

/// The strokes of one column, sorted into its cells.
class Column {
 public:
  explicit Column(std::int32_t rows) : counts_(rows), ends_(rows), used_(rows / 64 + 1) {}

  /// Calls `visit(row, strokes)` for each cell that has any, from the bottom up.
  template <class Visit>
  void each_cell(std::span<const Stroke> strokes, Visit visit) {
    for (const Stroke& stroke : strokes) {
      for (std::int32_t row = stroke.low_row; row < stroke.low_row + stroke.rows; ++row) {
        ++counts_[row];
        used_[row / 64] |= std::uint64_t{1} << row % 64;
      }
    }
    list_used_rows();
    for (const Stroke& stroke : strokes) {
      for (std::int32_t row = stroke.low_row; row < stroke.low_row + stroke.rows; ++row)
        sorted_[ends_[row]++] = &stroke;
    }
    for (const std::int32_t row : rows_) {
      visit(row, std::span(sorted_).first(ends_[row]).last(std::exchange(counts_[row], 0)));
    }
  }

 private:
  void list_used_rows() {
    rows_.clear();
    std::uint32_t total = 0;
    for (std::size_t word = 0; word < used_.size(); ++word) {
      for (std::uint64_t bits = std::exchange(used_[word], 0); bits != 0; bits &= bits - 1) {
        const std::int32_t row = rows_.emplace_back(word * 64 + std::countr_zero(bits));
        ends_[row] = std::exchange(total, total + counts_[row]);
      }
    }
    sorted_.resize(total);
  }

  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint64_t> used_;
  std::vector<std::int32_t> rows_;
  std::vector<const Stroke*> sorted_;
};

class Builder {
 public:
  explicit Builder(Index& index) : index_(index) {}

  void build(std::vector<Run> runs, Budget budget) {
    jobs_.push_back({0, std::move(runs), {{-infinity, -infinity}, {infinity, infinity}}, budget, 0});
    for (; !jobs_.empty(); jobs_.pop_front()) {
      const Job& job = jobs_.front();
      const Cell cell = finish(job);
      index_.cells[job.cell] = cell;
    }
  }

 private:
  Cell keep(std::span<const Run> runs) {
    const Cell cell = cell_of_runs(index_.runs.size());
    for (const Run& run : runs) index_.runs.push_back(run);
    return cell;
  }

  Cell finish(const Job& job) {
    if (repays_fence(job.runs, job.budget)) {
      if (std::vector<Post> posts = fence_of(index_.vertices.data(), job.runs, job.window); !posts.empty()) {
        index_.fences.push_back({std::move(posts), keep(job.runs)});
        return cell_of_fence(index_.fences.size() - 1);
      }
    }
    return refine(job) ? cell_of_grid(index_.grids.size() - 1) : keep(job.runs);
  }

  /// Adds a grid for the job, if one repays and fits.
  bool refine(const Job& job) {
    const Point* vertices = index_.vertices.data();
    for (Budget planned = job.budget; job.depth < deepest; planned.bytes /= 2) {
      const std::optional<Grid> grid = plan_grid(vertices, job.runs, job.window, planned);
      if (!grid) break;
      // Each visit makes one run at most, and each cell one more, for a region that covers it.
      const auto cells = static_cast<double>(grid->cell_count());
      const double room = (job.budget.bytes - sizeof(Grid) - cells * sizeof(Cell)) / sizeof(Run);
      const double most_visits = std::max(room - cells, room / 2);
      if (most_visits < 1) continue;
      Frame frame{*grid, job.window};
      const std::optional<Raster> raster = rasterise(vertices, job.runs, frame, static_cast<std::size_t>(most_visits));
      if (!raster) continue;

      // Queries are taken to gather where the edges do, so cells inherit the budget by their share of those.
      const auto edge_visits = static_cast<double>(raster->edge_visits);
      const double spare_bytes = (most_visits - static_cast<double>(raster->visits)) * sizeof(Run);
      budget_per_edge_ = {job.budget.queries / edge_visits, spare_bytes / edge_visits};
      frame.grid.first_cell = static_cast<std::int32_t>(index_.cells.size());
      index_.grids.push_back(frame.grid);
      sweep(job, frame, raster->strokes);
      return true;
    }
    return false;
  }

  void sweep(const Job& job, const Frame& frame, std::span<const Stroke> rest) {
    const std::int32_t rows = frame.grid.rows.count();
    std::vector<Cell>& cells = index_.cells;
    if (job.depth == 0) cells.reserve(cells.size() + frame.grid.cell_count());
    Cover cover(job.runs);
    Column sorter(rows);
    for (std::int32_t column = 0; column < frame.grid.columns.count(); ++column) {
      if (column % 16 == 15) checkpoint();
      const std::span strokes(rest.begin(), std::ranges::find_if(rest, [&](auto& s) { return s.column != column; }));
      rest = rest.subspan(strokes.size());
      for (const Stroke& stroke : strokes) {
        if (stroke.rows == 0) cover.add_winding(stroke.run, stroke.gain);
      }
      const std::size_t bottom = cells.size();
      sorter.each_cell(strokes, [&](std::int32_t row, std::span<const Stroke* const> in_cell) {
        if (cells.size() < bottom + row) cells.resize(bottom + row, cover.answer());
        for (const Stroke* stroke : in_cell) {
          if (stroke->low_row == row) cover.add_winding(stroke->run, stroke->gain);
        }
        const Cell answer = cover.describe_cell(in_cell, runs_);
        cells.push_back(runs_.empty() ? answer : settle(frame, column, row, job.depth + 1));
      });
      cells.resize(bottom + rows, cover.answer());
      for (const Stroke& stroke : strokes) {
        if (stroke.edges > 0) cover.add_winding(stroke.run, -stroke.gain);
      }
    }
  }

  /// Keeps `runs_` for the next cell, or leaves that to a job.
  Cell settle(const Frame& frame, std::int32_t column, std::int32_t row, int depth) {
    std::size_t count = 0;
    for (const Run& run : runs_) count += run.edges;
    const auto edges = static_cast<double>(count);
    const Budget budget{budget_per_edge_.queries * edges, budget_per_edge_.bytes * edges};
    if (!crowded(runs_, budget)) return keep(runs_);
    jobs_.push_back({index_.cells.size(), runs_, frame.cell(column, row), budget, depth});
    return -1;
  }

  Index& index_;
  std::deque<Job> jobs_;
  std::vector<Run> runs_;
  Budget budget_per_edge_;
};

}  // namespace

Index::Index(std::span<const Point> all_vertices, std::span<const Run> rings, Budget budget)
    : vertices(all_vertices), cells{-1} {
  if (rings.empty()) return;
  if (budget.queries <= std::max(few_queries, most_queries_for_sketch(rings))) {
    runs.assign(rings.begin(), rings.end());
    cells[0] = cell_of_runs(0);
    if (budget.queries > few_queries && static_cast<double>(Sketch::bytes_for(rings)) <= budget.bytes)
      sketch.emplace(vertices.data(), rings);
    return;
  }
  Builder(*this).build({rings.begin(), rings.end()}, budget);
  if (!grids.empty()) top = grids.front();
  runs.shrink_to_fit();
  cells.shrink_to_fit();
  grids.shrink_to_fit();
  fences.shrink_to_fit();
}

std::size_t Index::bytes() const {
  const auto bytes_of = [](const auto& array) { return array.capacity() * sizeof(array[0]); };
  std::size_t sum = sizeof(Index) + bytes_of(runs) + bytes_of(cells) + bytes_of(grids) + bytes_of(fences);
  for (const Fence& fence : fences) sum += bytes_of(fence.posts);
  return sum + (sketch ? sketch->bytes() : 0);
}

}  // namespace elbowroom::locating
