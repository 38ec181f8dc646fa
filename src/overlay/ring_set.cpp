#include "overlay/ring_set.hpp"

#include <algorithm>

#include "core/large_pages.hpp"
#include "core/turn.hpp"

namespace elbowroom::overlay {

Region canonical_polygon(std::span<Point> ring, bool anticlockwise) {
  std::rotate(ring.begin(), ring.begin() + lowest_of(ring), ring.end() - 1);
  ring.back() = ring.front();
  if (!anticlockwise) std::ranges::reverse(ring);
  return Region(ring);
}

void RingSet::end_ring(std::uint32_t polygon) {
  const std::uint32_t begin = rings_.empty() ? 0 : rings_.back().end;
  const auto end = static_cast<std::uint32_t>(points.size());
  const std::uint32_t lowest = begin + lowest_of(std::span(points).subspan(begin));
  const Point previous = points[lowest == begin ? end - 1 : lowest - 1];
  const Point next = points[lowest + 1 == end ? begin : lowest + 1];
  rings_.push_back({points[lowest], begin, lowest, end, polygon, turn(previous, points[lowest], next) < 0});
}

void RingSet::sort() {
  const auto second_point = [&](const Ring& ring) {
    return points[ring.lowest + 1 == ring.end ? ring.begin : ring.lowest + 1];
  };
  Box starts;
  for (const Ring& ring : rings_) starts.add(ring.start);
  sorter_.sort(
      rings_, starts.min.x, starts.max.x, [](const Ring& ring) { return ring.start.x; },
      [&](const Ring& a, const Ring& b) {
        return a.start != b.start ? a.start < b.start : second_point(a) < second_point(b);
      });
  if (std::ranges::none_of(rings_, &Ring::hole)) return;
  ranks_.resize(std::ranges::max(rings_, {}, &Ring::polygon).polygon + 1);
  for (std::uint32_t rank = 0; rank < size(); ++rank) {
    if (!rings_[rank].hole) ranks_[rings_[rank].polygon] = rank;
  }
  ungrouped_ = rings_;
  sort_into_buckets(
      size(), 2 * rings_.size(),
      [&](std::uint32_t ring) { return 2 * ranks_[ungrouped_[ring].polygon] + (ungrouped_[ring].hole ? 1 : 0); },
      [&](std::uint32_t ring, std::uint32_t place) { rings_[place] = ungrouped_[ring]; }, group_ends_);
}

Region RingSet::assemble() {
  if (rings_.size() == 1) {
    const auto first = points.begin();
    std::rotate(first + rings_[0].begin, first + rings_[0].lowest, first + rings_[0].end);
    return Region(std::span<const Point>(first + rings_[0].begin, first + rings_[0].end));
  }
  sort();
  std::vector<Point> closed;
  std::vector<std::uint32_t> ring_ends;
  std::vector<std::uint32_t> polygon_ends;
  reserve_large(closed, points.size() + rings_.size());
  ring_ends.reserve(rings_.size());
  polygon_ends.reserve(std::ranges::count(rings_, false, &Ring::hole));
  for (const Ring& ring : rings_) {
    closed.insert(closed.end(), points.begin() + ring.lowest, points.begin() + ring.end);
    closed.insert(closed.end(), points.begin() + ring.begin, points.begin() + ring.lowest + 1);
    ring_ends.push_back(static_cast<std::uint32_t>(closed.size()));
    if (!ring.hole) polygon_ends.emplace_back();
    polygon_ends.back() = static_cast<std::uint32_t>(ring_ends.size());
  }
  return {std::move(closed), std::move(ring_ends), std::move(polygon_ends)};
}

}  // namespace elbowroom::overlay
