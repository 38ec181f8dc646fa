// Every eighth edge of a ring goes to the same one of eight partial sums, and those are added in a fixed order. So the
// bits do not depend on how many lanes a vector has.
#include "polygon/moments.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "polygon/moments.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

constexpr std::size_t group = 8;

HWY_INLINE double total(const double (&sums)[group]) {
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

/// For rings of `group` edges or more. The edges left over are summed as the end of one last group, which overlaps.
template <bool with_moment>
HWY_INLINE Moments long_ring_sums(std::span<const Point> ring) {
  const Doubles d;
  const std::size_t edges = ring.size() - 1;
  const auto origin_x = hn::Set(d, ring[0].x);
  const auto origin_y = hn::Set(d, ring[0].y);
  HWY_ALIGN double sums[4][group];
  for (std::size_t lane = 0; lane < group; lane += hn::Lanes(d)) {
    auto area = hn::Zero(d), size = area, moment_x = area, moment_y = area;
    const auto add_edges = [&](std::size_t first, auto counted) HWY_ATTR {
      hn::Vec<Doubles> from_x, from_y, to_x, to_y;
      hn::LoadInterleaved2(d, &ring[first].x, from_x, from_y);
      hn::LoadInterleaved2(d, &ring[first + 1].x, to_x, to_y);
      const auto step_x = hn::IfThenZeroElse(counted, hn::Sub(to_x, from_x));
      const auto step_y = hn::IfThenZeroElse(counted, hn::Sub(to_y, from_y));
      const auto x = hn::Sub(from_x, origin_x);
      const auto y = hn::Sub(from_y, origin_y);
      const auto left = hn::Mul(x, step_y);
      const auto right = hn::Mul(y, step_x);
      const auto triangle = hn::Sub(left, right);
      area = hn::Add(area, triangle);
      size = hn::Add(size, hn::Add(hn::Abs(left), hn::Abs(right)));
      if constexpr (with_moment) {
        moment_x = hn::Add(moment_x, hn::Mul(hn::Add(hn::Add(x, x), step_x), triangle));
        moment_y = hn::Add(moment_y, hn::Mul(hn::Add(hn::Add(y, y), step_y), triangle));
      }
    };
    std::size_t first = 0;
    for (; first + group < edges; first += group) add_edges(first + lane, hn::FirstN(d, 0));
    add_edges(edges - group + lane, hn::FirstN(d, std::max(first + group - edges, lane) - lane));
    hn::Store(area, d, sums[0] + lane);
    hn::Store(size, d, sums[1] + lane);
    hn::Store(moment_x, d, sums[2] + lane);
    hn::Store(moment_y, d, sums[3] + lane);
  }
  return {total(sums[0]), total(sums[1]), with_moment ? Point{total(sums[2]), total(sums[3])} : Point{}};
}

template <bool with_moment>
HWY_INLINE Moments ring_sums(std::span<const Point> ring) {
  if (ring.size() > group) return long_ring_sums<with_moment>(ring);
  Moments sums;
  for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
    const Point from = ring[i] - ring[0];
    const Point step = ring[i + 1] - ring[i];
    sums.twice_area += cross(from, step);
    sums.size += std::abs(from.x * step.y) + std::abs(from.y * step.x);
    if constexpr (with_moment) sums.moment = sums.moment + (from + from + step) * cross(from, step);
  }
  return sums;
}

template <bool with_moment>
HWY_INLINE Moments region_sums(const Region& region) {
  Moments all;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const Region::Rings rings = region.rings_of(polygon);
    for (std::uint32_t index = rings.shell; index < rings.end; ++index) {
      const std::span<const Point> ring = region.ring(index);
      const Moments sums = ring_sums<with_moment>(ring);
      const double sign = std::copysign(1.0, index == rings.shell ? sums.twice_area : -sums.twice_area);
      all.twice_area += sign * sums.twice_area;
      all.size += sums.size;
      if constexpr (with_moment) {
        all.moment = all.moment + (sums.moment + (ring[0] - region.points()[0]) * (3 * sums.twice_area)) * sign;
      }
    }
  }
  return all;
}

}  // namespace

Moments ring_area_sums(std::span<const Point> ring) { return ring_sums<false>(ring); }
Moments region_area_sums(const Region& region) { return region_sums<false>(region); }
Moments region_centroid_sums(const Region& region) { return region_sums<true>(region); }

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(ring_area_sums);
HWY_EXPORT(region_area_sums);
HWY_EXPORT(region_centroid_sums);

Moments area_sums(std::span<const Point> ring) { return HWY_DYNAMIC_DISPATCH(ring_area_sums)(ring); }
Moments area_sums(const Region& region) { return HWY_DYNAMIC_DISPATCH(region_area_sums)(region); }
Moments centroid_sums(const Region& region) { return HWY_DYNAMIC_DISPATCH(region_centroid_sums)(region); }

}  // namespace elbowroom
#endif
