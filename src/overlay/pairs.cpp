#include "overlay/pairs.hpp"

#include <bit>
#include <cmath>

#include "core/checkpoint.hpp"
#include "core/large_pages.hpp"
#include "core/parallel.hpp"
#include "overlay/partition.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "overlay/pairs.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

using overlay::EdgePair;
using Run = overlay::PairFinder::Run;
using Table = overlay::PairFinder::Table;
using Vector = hn::Vec<Doubles>;

constexpr std::uint32_t run_length = 8;

/// A bit for each edge of `run` for which `test(from_x, from_y, to_x, to_y, edge)` holds.
template <class Test>
HWY_INLINE std::uint32_t edges_where(const Table& table, const Run& run, Test&& test) {
  const Doubles d;
  std::uint32_t bits = 0;
  for (std::uint32_t lane = 0; lane < run_length; lane += hn::Lanes(d)) {
    const double* x = table.x.data() + run.first + lane;
    const double* y = table.y.data() + run.first + lane;
    bits |= bits_of(test(hn::LoadU(d, x), hn::LoadU(d, y), hn::LoadU(d, x + 1), hn::LoadU(d, y + 1), run.first + lane))
            << lane;
  }
  return bits & ((1U << run.count) - 1);
}

/// Boxes, side by side.
template <std::size_t Count>
struct alignas(64) Boxes {
  double min_x[Count], min_y[Count], max_x[Count], max_y[Count];

  [[nodiscard]] HWY_INLINE Box operator[](std::size_t at) const {
    return {{min_x[at], min_y[at]}, {max_x[at], max_y[at]}};
  }
  /// A bit for each from `first` up to `end`, and perhaps some beyond, that meets `box`.
  [[nodiscard]] HWY_INLINE std::uint64_t meeting(const Box& box, std::size_t first, std::size_t end) const {
    const Doubles d;
    std::uint64_t bits = 0;
    for (std::size_t at = first; at < end; at += hn::Lanes(d)) {
      const auto in_x = hn::And(hn::Le(hn::Load(d, min_x + at), hn::Set(d, box.max.x)),
                                hn::Ge(hn::Load(d, max_x + at), hn::Set(d, box.min.x)));
      const auto in_y = hn::And(hn::Le(hn::Load(d, min_y + at), hn::Set(d, box.max.y)),
                                hn::Ge(hn::Load(d, max_y + at), hn::Set(d, box.min.y)));
      bits |= std::uint64_t{bits_of(hn::And(in_x, in_y))} << at;
    }
    return bits;
  }
};

HWY_INLINE void find_boxes_of_edges(const Table& table, const Run& run, Boxes<run_length>& boxes) {
  const Doubles d;
  for (std::uint32_t lane = 0; lane < run_length; lane += hn::Lanes(d)) {
    const double* x = table.x.data() + run.first + lane;
    const double* y = table.y.data() + run.first + lane;
    hn::Store(hn::Min(hn::LoadU(d, x), hn::LoadU(d, x + 1)), d, boxes.min_x + lane);
    hn::Store(hn::Min(hn::LoadU(d, y), hn::LoadU(d, y + 1)), d, boxes.min_y + lane);
    hn::Store(hn::Max(hn::LoadU(d, x), hn::LoadU(d, x + 1)), d, boxes.max_x + lane);
    hn::Store(hn::Max(hn::LoadU(d, y), hn::LoadU(d, y + 1)), d, boxes.max_y + lane);
  }
}

/// A byte for each edge of `rows`, with a bit for each edge of `columns` whose box meets its own.
HWY_INLINE std::uint64_t edges_meeting(const Table& table, const Run& rows, const Run& columns,
                                       const Box& round_columns) {
  Boxes<run_length> row_boxes, column_boxes;
  find_boxes_of_edges(table, rows, row_boxes);
  find_boxes_of_edges(table, columns, column_boxes);
  std::uint64_t matrix = 0;
  for (std::uint64_t near = row_boxes.meeting(round_columns, 0, run_length) & ((1U << rows.count) - 1); near != 0;
       near &= near - 1) {
    const int row = std::countr_zero(near);
    matrix |= column_boxes.meeting(row_boxes[row], 0, run_length) << 8 * row;
  }
  return matrix & ((1U << columns.count) - 1) * 0x0101010101010101ULL;
}

HWY_INLINE Vector cross_product(Vector ax, Vector ay, Vector bx, Vector by) {
  return hn::Sub(hn::Mul(ax, by), hn::Mul(ay, bx));
}

/// What a cross product with the step (x, y) must exceed for a point to be further than `near` from its line.
HWY_INLINE Vector area_beyond(Vector x, Vector y, double near) {
  const Doubles d;
  return hn::Add(hn::Mul(hn::Add(hn::Abs(x), hn::Abs(y)), hn::Set(d, near)), hn::Set(d, 0x1p-1000));
}

/// Whether p and q, measured from the start of the step (x, y), are both well to one side of it.
HWY_INLINE auto to_one_side(Vector x, Vector y, Vector px, Vector py, Vector qx, Vector qy, double near) {
  const Vector bound = area_beyond(x, y, near);
  const Vector p = cross_product(x, y, px, py);
  const Vector q = cross_product(x, y, qx, qy);
  return hn::Or(hn::And(hn::Gt(p, bound), hn::Gt(q, bound)),
                hn::And(hn::Lt(p, hn::Neg(bound)), hn::Lt(q, hn::Neg(bound))));
}

HWY_INLINE std::uint32_t edges_apart(const Table& table, const Run& run, const Segment& edge, double near) {
  const Doubles d;
  return edges_where(table, run, [&](Vector x0, Vector y0, Vector x1, Vector y1, std::uint32_t) HWY_ATTR {
    const Vector ax = hn::Set(d, edge.from.x), ay = hn::Set(d, edge.from.y);
    const Vector bx = hn::Set(d, edge.to.x), by = hn::Set(d, edge.to.y);
    return hn::Or(to_one_side(hn::Sub(bx, ax), hn::Sub(by, ay), hn::Sub(x0, ax), hn::Sub(y0, ay), hn::Sub(x1, ax),
                              hn::Sub(y1, ay), near),
                  to_one_side(hn::Sub(x1, x0), hn::Sub(y1, y0), hn::Sub(ax, x0), hn::Sub(ay, y0), hn::Sub(bx, x0),
                              hn::Sub(by, y0), near));
  });
}

/// The edges after which the path goes back the way it came, or nearly.
HWY_INLINE std::uint32_t edges_doubling_back(const Table& table, const Run& run, double near) {
  const Doubles d;
  const std::uint32_t bits =
      edges_where(table, run, [&](Vector x0, Vector y0, Vector x1, Vector y1, std::uint32_t edge) HWY_ATTR {
        const Vector ax = hn::Sub(x1, x0), ay = hn::Sub(y1, y0);
        const Vector bx = hn::Sub(hn::LoadU(d, table.x.data() + edge + 2), x1);
        const Vector by = hn::Sub(hn::LoadU(d, table.y.data() + edge + 2), y1);
        const Vector bound = hn::Add(area_beyond(ax, ay, near), area_beyond(bx, by, near));
        const auto onwards = hn::Gt(hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by)), hn::Zero(d));
        return hn::Not(hn::Or(onwards, hn::Gt(hn::Abs(cross_product(ax, ay, bx, by)), bound)));
      });
  return run.continues ? bits : bits & ~(1U << (run.count - 1));
}

void find_edge_pairs(const Table& table, std::span<const BoxIndex::Pair> run_pairs, std::vector<EdgePair>& pairs) {
  for (const auto [one, other] : run_pairs) {
    const Run first = table.runs[std::min(one, other)];
    const Run second = table.runs[std::max(one, other)];
    const double size = std::max(magnitude(table.boxes[one]), magnitude(table.boxes[other]));
    const double near = size < 0x1p500 ? size * overlay::nearness : infinity;  // where products overflow, trust none
    if (one == other) {
      for (std::uint32_t bits = edges_doubling_back(table, first, near); bits != 0; bits &= bits - 1) {
        const std::uint32_t edge = first.first + std::countr_zero(bits);
        pairs.push_back({edge, edge + 1});
      }
    }

    const auto edge_of = [&](std::uint32_t edge) {
      return Segment{{table.x[edge], table.y[edge]}, {table.x[edge + 1], table.y[edge + 1]}};
    };
    // Only edges after the next.
    const Run with_later{first.first,
                         first.count - std::min(first.count, 2 * static_cast<std::uint32_t>(one == other))};
    std::uint64_t matrix = edges_meeting(table, with_later, second, table.boxes[std::max(one, other)]);
    constexpr std::uint64_t later_in_own_run = 0x000080c0e0f0f8fc;
    matrix &= one == other ? later_in_own_run : ~(std::uint64_t{second.first == first.first + run_length} << 56);

    for (std::uint64_t rows = matrix; rows != 0;) {
      const int shift = std::countr_zero(rows) & ~7;
      rows &= ~(std::uint64_t{0xff} << shift);
      matrix &= ~(std::uint64_t{edges_apart(table, second, edge_of(first.first + shift / 8), near)} << shift);
    }
    for (; matrix != 0; matrix &= matrix - 1) {
      const std::uint32_t bit = std::countr_zero(matrix);
      pairs.push_back({first.first + bit / 8, second.first + bit % 8});
    }
  }
}

/// There are 64 runs at most.
void find_run_pairs(const Table& table, std::vector<BoxIndex::Pair>& pairs) {
  const auto count = static_cast<std::uint32_t>(table.boxes.size());
  Boxes<64> boxes;
  for (std::uint32_t run = 0; run < (count + 7) / 8 * 8; ++run) {
    const Box box = run < count ? table.boxes[run] : Box{};
    boxes.min_x[run] = box.min.x;
    boxes.min_y[run] = box.min.y;
    boxes.max_x[run] = box.max.x;
    boxes.max_y[run] = box.max.y;
  }
  for (std::uint32_t one = 0; one < count; ++one) {
    for (std::uint64_t bits = boxes.meeting(table.boxes[one], one & ~7U, count) >> one; bits != 0; bits &= bits - 1)
      pairs.push_back({one, one + std::countr_zero(bits)});
  }
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(find_edge_pairs);
HWY_EXPORT(find_run_pairs);

namespace overlay {
namespace {

constexpr std::uint32_t run_length = 8;

void fill(const Paths& paths, std::span<const std::uint32_t> originals, PairFinder::Table& table) {
  resize_large(table.x, paths.points.size() + run_length + 1);
  resize_large(table.y, table.x.size());
  for (std::size_t i = 0; i < paths.points.size(); ++i) {
    table.x[i] = paths.points[i].x;
    table.y[i] = paths.points[i].y;
  }
  table.runs.clear();
  table.boxes.clear();
  table.runs.reserve(paths.points.size() / run_length + paths.size());
  reserve_large(table.boxes, table.runs.capacity());
  for (std::uint32_t path = 0; path < paths.size(); ++path) {
    for (std::uint32_t first = paths.begin_of(path); first + 1 < paths.ends[path];) {
      std::uint32_t end = originals.empty() ? paths.ends[path] - 1 : first;
      while (end + 1 < paths.ends[path] && originals[end] == end) ++end;
      for (; first < end; first += run_length) {
        table.runs.push_back({first, std::min(end - first, run_length), end - first > run_length});
        table.boxes.push_back(bounds(std::span(paths.points).subspan(first, table.runs.back().count + 1)));
      }
      first = end + 1;
    }
  }
}

}  // namespace

void PairFinder::search_all(const TakePairs& take) {
  run_pairs_.clear();
  edge_pairs_.clear();
  if (table_.runs.size() == 1) {
    run_pairs_.push_back({0, 0});
  } else {
    HWY_DYNAMIC_DISPATCH(find_run_pairs)(table_, run_pairs_);
  }
  HWY_DYNAMIC_DISPATCH(find_edge_pairs)(table_, run_pairs_, edge_pairs_);
  take(edge_pairs_);
}

void PairFinder::search_index(const BoxIndex& index, const TakePairs& take) const {
  Stage stage("finding crossings", index.batch_count());
  parallel_for(index.batch_count(), 128, [&](std::size_t begin, std::size_t end) {
    std::vector<BoxIndex::Pair> run_pairs;
    std::vector<EdgePair> edge_pairs;
    for (std::size_t batch = begin; batch < end; ++batch) {
      if (batch % 16 == 15) stage.advance(16);
      run_pairs.clear();
      for (const std::uint32_t run : index.batch(batch)) run_pairs.push_back({run, run});
      index.add_pairs(batch, run_pairs);
      HWY_DYNAMIC_DISPATCH(find_edge_pairs)(table_, run_pairs, edge_pairs);
      if (edge_pairs.size() < 512 && batch + 1 < end) continue;
      take(edge_pairs);
      edge_pairs.clear();
    }
  });
}

/// Whether many boxes meet whose edges do not, judged by a sample.
bool PairFinder::boxes_mislead(const BoxIndex& index) {
  // What a partition costs, in pairs of runs that could be tried in that time.
  constexpr std::int64_t for_each_run = 100;
  constexpr std::int64_t for_each_pair_found = 6;
  constexpr std::int64_t pairs_tried = 64;  // of a batch
  if (index.size() < 2 * for_each_run) return false;
  const std::size_t stride = std::max<std::size_t>(index.batch_count() / 32, 16);
  std::int64_t saving = 0;
  for (std::size_t batch = stride / 2; batch < index.batch_count(); batch += stride) {
    run_pairs_.clear();
    index.add_pairs(batch, run_pairs_);
    saving += std::ssize(run_pairs_) - for_each_run * std::ssize(index.batch(batch));
    const std::int64_t step = std::ssize(run_pairs_) / pairs_tried;
    if (step < 4) continue;
    for (std::int64_t i = 0; i < pairs_tried; ++i) run_pairs_.begin()[i] = run_pairs_.begin()[i * step];
    edge_pairs_.clear();
    HWY_DYNAMIC_DISPATCH(find_edge_pairs)(table_, std::span(run_pairs_).first(pairs_tried), edge_pairs_);
    saving -= for_each_pair_found * std::ssize(edge_pairs_) * step;
  }
  return saving > 0;
}

void PairFinder::search_partition(const Paths& paths, double size, const TakePairs& take) {
  std::vector<Fragment> edges;
  run_pairs_.clear();
  edge_pairs_.clear();
  for (std::uint32_t number = 0; number < table_.runs.size(); ++number) {
    const Run& run = table_.runs[number];
    run_pairs_.push_back({number, number});
    for (std::uint32_t edge = run.first; edge < run.first + run.count; ++edge)
      edges.push_back({paths.edge(edge), edge});
  }
  HWY_DYNAMIC_DISPATCH(find_edge_pairs)(table_, run_pairs_, edge_pairs_);
  std::erase_if(edge_pairs_, [](EdgePair pair) { return pair.first + 1 != pair.second; });
  take(edge_pairs_);
  find_pairs_by_partition(paths, std::move(edges), size, take);
}

void PairFinder::find(const Paths& paths, const TakePairs& take, std::span<const std::uint32_t> originals) {
  fill(paths, originals, table_);
  if (makes_one_batch()) return search_all(take);
  const BoxIndex index(table_.boxes);
  const double size = magnitude(index.bounds());
  if (is_ordinary(size) && (always_partition || boxes_mislead(index))) return search_partition(paths, size, take);
  search_index(index, take);
}

}  // namespace overlay
}  // namespace elbowroom
#endif
