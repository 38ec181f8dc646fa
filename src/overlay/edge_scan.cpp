#include "overlay/edge_scan.hpp"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "overlay/edge_scan.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

/// x and y by turns.
HWY_INLINE hn::Vec<Doubles> repeated(Point point, std::size_t first_lane) {
  const Doubles d;
  return first_lane % 2 == 0 ? hn::OddEven(hn::Set(d, point.y), hn::Set(d, point.x)) : hn::Set(d, point.y);
}

/// For four edges, a bit for x and one for y, set if the edge overlaps `window` along that axis.
HWY_INLINE std::uint64_t axes_overlapping(const Point* points, const Box& window) {
  const Doubles d;
  std::uint32_t bits = 0;
  for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
    const auto from = hn::LoadU(d, &points->x + lane);
    const auto to = hn::LoadU(d, &points->x + lane + 2);
    bits |= bits_of(hn::And(hn::Le(hn::Min(from, to), repeated(window.max, lane)),
                            hn::Ge(hn::Max(from, to), repeated(window.min, lane))))
            << lane;
  }
  return bits;
}

/// Whether the box round 32 edges meets `window`, which takes half the loads that testing each of them does.
HWY_INLINE bool block_meets(const Point* points, const Box& window) {
  const Doubles d;
  std::uint32_t not_above = 0;
  std::uint32_t not_below = 0;
  for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
    auto low = hn::LoadDup128(d, &points[32].x + lane % 2);
    auto high = low;
    for (std::size_t at = 0; at < 32; at += 4) {
      const auto values = hn::LoadU(d, &points[at].x + lane);
      low = hn::Min(low, values);
      high = hn::Max(high, values);
    }
    not_above |= bits_of(hn::Le(low, repeated(window.max, lane))) << lane;
    not_below |= bits_of(hn::Ge(high, repeated(window.min, lane))) << lane;
  }
  const auto on_both_axes = [](std::uint32_t bits) { return (bits & 0x55) != 0 && (bits & 0xaa) != 0; };
  return on_both_axes(not_above) && on_both_axes(not_below);
}

overlay::EdgeBlock find_edge_block(const Point* points, std::uint32_t edges, std::uint32_t first, const Box window) {
  constexpr std::uint64_t even_bits = 0x5555555555555555;
  // Blocks end where cache lines do, so that no load after the first block's spans two.
  for (std::uint32_t size = 32 - reinterpret_cast<std::uintptr_t>(points + first) / sizeof(Point) % 4;
       first + 32 < edges; first += std::exchange(size, 32)) {
    if (!block_meets(points + first, window)) continue;
    std::uint64_t bits = 0;
    for (std::uint32_t at = 0; at < 32; at += 4) bits |= axes_overlapping(points + first + at, window) << 2 * at;
    bits &= bits >> 1 & even_bits >> 2 * (32 - size);
    if (bits != 0) return {bits, first, first + size};
  }
  // The last four may overlap those before.
  const std::uint32_t left = edges - first;
  std::uint64_t bits = axes_overlapping(points + edges - 4, window);
  bits = left < 4 ? bits >> 2 * (4 - left) : bits << 2 * (left - 4);
  for (std::uint32_t at = 0; at + 4 < left; at += 4) bits |= axes_overlapping(points + first + at, window) << 2 * at;
  return {bits & bits >> 1 & even_bits, first, edges};
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(find_edge_block);

overlay::EdgeBlock overlay::scan_edges(std::span<const Point> path, std::uint32_t first, const Box& window) {
  const auto edges = static_cast<std::uint32_t>(path.size() - 1);
  if (edges >= 4) return HWY_DYNAMIC_DISPATCH(find_edge_block)(path.data(), edges, first, window);
  EdgeBlock block{0, first, edges};
  for (std::uint32_t at = first; at < edges; ++at)
    block.bits |= std::uint64_t{bounds(Segment{path[at], path[at + 1]}).intersects(window)} << 2 * (at - first);
  return block;
}

}  // namespace elbowroom
#endif
