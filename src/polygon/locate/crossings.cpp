#include "polygon/locate/crossings.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "polygon/locate/crossings.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

/// A bit for each of eight edges whose heights reach `y`.
HWY_INLINE std::uint32_t edges_level_with(const Point* vertices, double y) {
  const Doubles d;
  const auto level = hn::Set(d, y);
  std::uint32_t edges = 0;
  for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
    hn::Vec<Doubles> x, from, to;
    hn::LoadInterleaved2(d, &vertices[lane].x, x, from);
    hn::LoadInterleaved2(d, &vertices[lane + 1].x, x, to);
    edges |= bits_of(hn::And(hn::Le(hn::Min(from, to), level), hn::Ge(hn::Max(from, to), level))) << lane;
  }
  return edges;
}

locating::Crossings count_crossings(const Point* vertices, std::size_t edges, const Point& point) {
  locating::Crossings crossings;
  for (std::size_t done = 0; done < edges; done += 8) {
    // The last group steps back to end at the last edge, and drops those that it sees again.
    const std::size_t start = std::min(done, edges - 8);
    for (auto level = edges_level_with(vertices + start, point.y) >> (done - start); level != 0; level &= level - 1) {
      crossings.add(vertices + done + std::countr_zero(level), point);
    }
  }
  return crossings;
}

std::size_t find_level(std::span<const Point> vertices, std::size_t first, double y) {
  for (; first + 9 < vertices.size(); first += 8) {
    if (const std::uint32_t level = edges_level_with(&vertices[first], y); level != 0)
      return first + std::countr_zero(level);
  }
  return first;
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(count_crossings);
HWY_EXPORT(find_level);

std::size_t locating::skip_to_level(std::span<const Point> vertices, std::size_t first, double y) {
  return HWY_DYNAMIC_DISPATCH(find_level)(vertices, first, y);
}

int locating::Crossings::side_exactly(const Point* edge, const Point& point) {
  return point == edge[0] || point == edge[1] ? 0 : cross_sign_exactly(edge[0], edge[1], edge[0], point);
}

locating::Crossings locating::crossings_of_many(const Point* vertices, std::size_t edges, const Point& point) {
  return HWY_DYNAMIC_DISPATCH(count_crossings)(vertices, edges, point);
}

}  // namespace elbowroom
#endif
