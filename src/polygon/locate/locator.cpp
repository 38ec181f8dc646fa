#include "elbowroom/locator.hpp"

#include <fmt/format.h>
#include <hwy/cache_control.h>

#include <array>
#include <cstring>

#include "core/checkpoint.hpp"
#include "core/parallel.hpp"
#include "elbowroom/error.hpp"
#include "polygon/locate/state.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "polygon/locate/locator.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

using locating::Cell;

/// `Axis::number_of`, in each lane.
HWY_INLINE hn::Vec<Doubles> numbers_of(const locating::Axis& axis, hn::Vec<Doubles> values) {
  const Doubles d;
  const auto first = hn::Set(d, axis.first);
  const auto guess = hn::Sub(hn::Mul(values, hn::Set(d, axis.scale)), first);
  const auto number = hn::Floor(hn::Min(hn::IfThenElseZero(hn::Gt(guess, hn::Zero(d)), guess), hn::Set(d, axis.last)));
  const auto too_high = hn::Gt(hn::Mul(hn::Add(first, number), hn::Set(d, axis.size)), values);
  return hn::Max(hn::Zero(d), hn::Sub(number, hn::IfThenElseZero(too_high, hn::Set(d, 1))));
}

/// Looks up the cells of the top grid, and lists the points whose cells are no answer. Returns how many those are.
std::size_t look_up(const locating::Index& index, const Point* points, std::size_t count, Cell* HWY_RESTRICT found,
                    std::uint16_t* HWY_RESTRICT open) {
  const Doubles d;
  const hn::Rebind<Cell, Doubles> whole;
  const locating::Grid grid = index.top;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
    hn::Vec<Doubles> x, y;
    hn::LoadInterleaved2(d, &points[i].x, x, y);
    const auto column_start = hn::Mul(numbers_of(grid.columns, x), hn::Set(d, grid.rows.count()));
    const auto cell = hn::Add(hn::Add(column_start, hn::Set(d, grid.first_cell)), numbers_of(grid.rows, y));
    hn::StoreU(hn::DemoteTo(whole, cell), whole, found + i);
  }
  for (; i < count; ++i) found[i] = grid.cell_of(points[i]);

  const Cell* cells = index.cells.data();
  std::size_t open_count = 0;
  for (i = 0; i < count; ++i) {
    found[i] = cells[found[i]];
    open[open_count] = i;
    open_count += static_cast<std::size_t>(!locating::is_answer(found[i]));
  }
  return open_count;
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(look_up);

namespace {

using locating::Cell;

/// Points go through each stage a block at a time, so that their waits for memory overlap.
constexpr std::size_t block_size = 1024;
using Positions = std::array<std::uint16_t, block_size>;

/// Copies the positions whose cells pass the test, without a branch. `to` may be `from`.
template <class Test>
std::size_t select(const Positions& from, std::size_t count, const Cell* cells, Test test, Positions& to) {
  std::size_t kept = 0;
  for (std::size_t k = 0; k < count; ++k) {
    to[kept] = from[k];
    kept += static_cast<std::size_t>(test(cells[to[kept]]));
  }
  return kept;
}

void locate_block(const locating::Index& index, const Point* points, std::size_t count, Cell* cells,
                  Location* locations) {
  Positions open;
  std::size_t open_count = HWY_DYNAMIC_DISPATCH(look_up)(index, points, count, cells, open.data());
  if (index.grids.size() + index.fences.size() > 1) {
    const auto is_divided = [](Cell cell) { return locating::is_divided(cell); };
    Positions deep;
    for (std::size_t left = select(open, open_count, cells, is_divided, deep); left > 0;) {
      for (const std::size_t i : std::span(deep).first(left)) cells[i] = index.finer(cells[i], points[i]);
      left = select(deep, left, cells, is_divided, deep);
    }
    open_count = select(
        open, open_count, cells, [](Cell cell) { return !locating::is_answer(cell); }, open);
  }
  for (std::size_t i = 0; i < count; ++i) locations[i] = locating::location_of(cells[i]);

  const std::span searches = std::span(open).first(open_count);
  for (const std::size_t i : searches) {
    hwy::Prefetch(&index.vertices[index.runs[locating::position_of(cells[i])].first]);
  }
  for (const std::size_t i : searches) {
    const Whereabouts found = index.search(cells[i], points[i]);
    cells[i] = found.region;
    locations[i] = found.location;
  }
}

/// The points from `first` on, side by side: where they are, or else in `copies`.
const Point* packed(PointView points, std::size_t first, std::size_t count, std::vector<Point>& copies) {
  if (points.stride == sizeof(Point) && points.y == points.x + 1) {
    return reinterpret_cast<const Point*>(points.x) + first;
  }
  copies.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::ptrdiff_t offset = static_cast<std::ptrdiff_t>(first + i) * points.stride;
    std::memcpy(&copies[i].x, reinterpret_cast<const char*>(points.x) + offset, sizeof(double));
    std::memcpy(&copies[i].y, reinterpret_cast<const char*>(points.y) + offset, sizeof(double));
  }
  return copies.data();
}

}  // namespace

Locator::Locator(std::span<const Region> regions, const LocatorOptions& options)
    : state_(std::make_shared<State>(regions, options)) {}

Whereabouts Locator::whereabouts(Point point) const {
  const locating::Index& index = state_->index_for(1);
  Cell cell = index.cells[index.top.cell_of(point)];
  while (locating::is_divided(cell)) cell = index.finer(cell, point);
  return locating::is_answer(cell) ? Whereabouts{cell, locating::location_of(cell)} : index.search(cell, point);
}

void Locator::whereabouts(PointView points, std::span<std::int32_t> regions, std::span<Location> locations) const {
  for (const std::size_t size : {regions.size(), locations.size()}) {
    if (size != 0 && size != points.size)
      throw Error(fmt::format("{} points, but room for {} answers", points.size, size));
  }
  const locating::Index& index = state_->index_for(points.size);
  parallel_for(points.size, 16 * block_size, [&](std::size_t begin, std::size_t end) {
    std::array<Cell, block_size> unwanted_regions;
    std::array<Location, block_size> unwanted_locations;
    std::vector<Point> copies;
    for (std::size_t first = begin; first < end; first += block_size) {
      if (first / block_size % 256 == 255) checkpoint();
      const std::size_t count = std::min(block_size, end - first);
      locate_block(index, packed(points, first, count, copies), count,
                   regions.empty() ? unwanted_regions.data() : &regions[first],
                   locations.empty() ? unwanted_locations.data() : &locations[first]);
    }
  });
}

std::vector<Location> Locator::locate(PointView points) const {
  std::vector<Location> locations(points.size);
  whereabouts(points, {}, locations);
  return locations;
}

std::vector<std::int32_t> Locator::find(PointView points) const {
  std::vector<std::int32_t> regions(points.size);
  whereabouts(points, regions, {});
  return regions;
}

std::size_t Locator::bytes() const { return state_->bytes(); }

std::vector<Location> locate(const Region& region, PointView points) {
  return Locator(region, {.expected_queries = points.size}).locate(points);
}

}  // namespace elbowroom
#endif
