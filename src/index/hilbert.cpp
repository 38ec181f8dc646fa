#include "index/hilbert.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/compact.hpp"
#include "core/large_pages.hpp"
#include "index/radix_sort.hpp"

namespace elbowroom {
namespace {

constexpr int bits_a_step = 4;
constexpr int grid_bits = 3 * bits_a_step;
constexpr std::size_t crowd = 32;

/// The curve as a state machine that eats four bits of x and of y at a time. A state says whether the axes are
/// swapped and whether they are reversed. An entry holds eight bits of the distance, and the next state above them.
constexpr std::uint16_t curve_entry(unsigned entry) {
  unsigned swapped = entry >> 8 & 1;
  unsigned reversed = entry >> 9;
  unsigned along = 0;
  for (int bit = bits_a_step - 1; bit >= 0; --bit) {
    const unsigned x = (entry >> (bit + (swapped != 0 ? 0 : bits_a_step)) & 1) ^ reversed;
    const unsigned y = (entry >> (bit + (swapped != 0 ? bits_a_step : 0)) & 1) ^ reversed;
    along = along << 2 | ((3 * x) ^ y);
    swapped ^= y ^ 1;
    reversed ^= x & (y ^ 1);
  }
  return static_cast<std::uint16_t>(reversed << 9 | swapped << 8 | along);
}

constexpr std::array<std::uint16_t, 1024> curve = [] {
  std::array<std::uint16_t, 1024> table{};
  for (unsigned entry = 0; entry < table.size(); ++entry) table[entry] = curve_entry(entry);
  return table;
}();

std::uint32_t distance_along_curve(std::uint32_t x, std::uint32_t y) {
  std::uint32_t along = 0;
  std::uint32_t state = 0;
  for (int shift = grid_bits - bits_a_step; shift >= 0; shift -= bits_a_step) {
    const std::uint32_t place = state | (x >> shift & 15) << bits_a_step | (y >> shift & 15);
    const std::uint32_t entry = compact ? curve_entry(place) : curve[place];
    along = along << 8 | (entry & 255);
    state = entry & ~255U;
  }
  return along;
}

/// `keys` and `spare` are as long as `order`, and their contents do not matter.
void sort_along_curve(std::span<const Point> points, std::span<std::uint32_t> order, std::span<std::uint64_t> keys,
                      std::span<std::uint64_t> spare) {
  // Halves keep the size finite for any finite points.
  Box box;
  for (const std::uint32_t i : order) box.add(points[i] * 0.5);
  constexpr double last_cell = (1 << grid_bits) - 1;
  const double scale = last_cell / std::max(box.width(), box.height());
  if (!(scale > 0 && scale < infinity)) return;

  for (std::size_t k = 0; k < order.size(); ++k) {
    const Point cell = (points[order[k]] * 0.5 - box.min) * scale;
    const auto along = distance_along_curve(static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.y));
    keys[k] = std::uint64_t{along} << 32 | order[k];
  }
  radix_sort(keys, spare, 32, 32 + 2 * grid_bits);
  std::transform(keys.begin(), keys.end(), order.begin(), [](auto key) { return static_cast<std::uint32_t>(key); });

  if (!compact && keys.size() <= crowd) return;
  for (std::size_t begin = 0, end = 0; begin < keys.size(); begin = end) {
    while (end < keys.size() && keys[end] >> 32 == keys[begin] >> 32) ++end;
    const std::size_t count = end - begin;
    if (count <= crowd) continue;
    sort_along_curve(points, order.subspan(begin, count), keys.subspan(begin, count), spare.subspan(begin, count));
  }
}

}  // namespace

void hilbert_order(std::span<const Point> points, std::vector<std::uint32_t>& order,
                   std::vector<std::uint64_t>& workspace) {
  order.resize(points.size());
  std::iota(order.begin(), order.end(), 0U);
  if (compact || workspace.size() < 2 * points.size()) {
    workspace = large_vector<std::uint64_t>(2 * std::max(points.size(), workspace.size()));
  }
  const std::span keys(workspace);
  sort_along_curve(points, order, keys.first(points.size()), keys.subspan(points.size(), points.size()));
}

std::vector<std::uint32_t> hilbert_order(std::span<const Point> points) {
  std::vector<std::uint32_t> order = large_vector<std::uint32_t>(points.size());
  std::vector<std::uint64_t> workspace;
  hilbert_order(points, order, workspace);
  return order;
}

}  // namespace elbowroom
