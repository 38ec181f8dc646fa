#include "overlay/rings.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "core/turn.hpp"

namespace elbowroom::overlay {

Region RingBuilder::build(const Graph& graph, std::span<const std::uint8_t> chosen) {
  areas_.reset(graph.face_count);
  to_do_.assign(graph.link_count(), 0);
  for (std::uint32_t link = 0; link < graph.link_count(); link += 2) {
    if (!graph.is_original(link)) continue;
    const std::uint32_t left = graph.links[link].face;
    const std::uint32_t right = graph.links[link + 1].face;
    to_do_[link] = static_cast<std::uint8_t>(chosen[left] > chosen[right]);
    to_do_[link + 1] = static_cast<std::uint8_t>(chosen[right] > chosen[left]);
    if ((chosen[left] & chosen[right]) != 0) areas_.join(left, right);
  }

  points_.clear();
  rings_.clear();
  places_in_trail_.assign(graph.nodes.size(), none);
  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    if (to_do_[link] != 0) trace(graph, chosen, link);
  }
  return assemble(graph.face_count);
}

/// Follows the border with the area on the left, always by the sharpest turn, so that areas that meet at a point stay
/// apart. Whenever it comes back to a node, the loop since then is a ring: no ring may touch itself.
void RingBuilder::trace(const Graph& graph, std::span<const std::uint8_t> chosen, std::uint32_t first) {
  trail_.clear();
  for (std::uint32_t link = first; to_do_[link] != 0;) {
    to_do_[link] = 0;
    places_in_trail_[graph.links[link].node] = static_cast<std::uint32_t>(trail_.size());
    trail_.push_back(link);
    if (const std::uint32_t place = places_in_trail_[graph.links[link ^ 1].node]; place != none) {
      const std::span<const std::uint32_t> loop = std::span(trail_).subspan(place);
      add_ring(graph, loop);
      for (const std::uint32_t done : loop) places_in_trail_[graph.links[done].node] = none;
      trail_.resize(place);
    }
    link = graph.links[link].next;
    while (chosen[graph.links[link ^ 1].face] != 0) link = graph.links[link ^ 1].next;
  }
}

void RingBuilder::add_ring(const Graph& graph, std::span<const std::uint32_t> links) {
  const auto begin = static_cast<std::uint32_t>(points_.size());
  std::uint32_t lowest = none;
  std::uint32_t before = links.back();
  for (const std::uint32_t link : links) {
    // A junction in the middle of a straight side is a trace of the work, and no corner of the result.
    const bool junction = graph.links[before].next != link || graph.links[link ^ 1].next != (before ^ 1);
    const std::uint32_t skip =
        junction && turn(graph.second_of(before ^ 1), graph.start_of(link), graph.second_of(link)) == 0 ? 1 : 0;
    before = link;

    const Chain& chain = graph.chains[link / 2];
    const Point* first = graph.points() + chain.first;
    const Point* last = graph.points() + chain.last;
    const auto size_before = static_cast<std::uint32_t>(points_.size());
    if (link % 2 == 0) {
      points_.insert(points_.end(), first + skip, last);
    } else {
      points_.insert(points_.end(), std::reverse_iterator(last + 1 - skip), std::reverse_iterator(first + 1));
    }
    std::uint32_t steps = link % 2 == 0 ? chain.lowest - chain.first : chain.last - chain.lowest;
    if (graph.point(chain.lowest) == graph.start_of(link)) steps = 0;  // a loop ends there too
    if (steps < skip || steps == chain.last - chain.first) continue;
    if (lowest == none || graph.point(chain.lowest) < points_[lowest]) lowest = size_before + steps - skip;
  }
  const auto end = static_cast<std::uint32_t>(points_.size());
  const Point previous = points_[lowest == begin ? end - 1 : lowest - 1];
  const Point next = points_[lowest + 1 == end ? begin : lowest + 1];
  rings_.push_back(
      {begin, lowest, end, areas_.find(graph.links[links[0]].face), turn(previous, points_[lowest], next) < 0, 0});
}

Region RingBuilder::assemble(std::uint32_t face_count) {
  if (rings_.empty()) return {};
  if (rings_.size() > 1) {
    const auto second_point = [&](const Ring& ring) {
      return points_[ring.lowest + 1 == ring.end ? ring.begin : ring.lowest + 1];
    };
    std::sort(rings_.begin(), rings_.end(), [&](const Ring& a, const Ring& b) {
      return points_[a.lowest] != points_[b.lowest] ? points_[a.lowest] < points_[b.lowest]
                                                    : second_point(a) < second_point(b);
    });
    shells_.resize(face_count);
    for (std::uint32_t number = 0; number < rings_.size(); ++number) {
      if (!rings_[number].hole) shells_[rings_[number].area] = number;
    }
    for (Ring& ring : rings_) ring.shell = shells_[ring.area];
    const auto by_polygon = [](const Ring& a, const Ring& b) {
      return std::tie(a.shell, a.hole) < std::tie(b.shell, b.hole);
    };
    if (!std::is_sorted(rings_.begin(), rings_.end(), by_polygon))
      std::stable_sort(rings_.begin(), rings_.end(), by_polygon);
  }

  std::vector<Point> points;
  std::vector<std::uint32_t> ring_ends;
  std::vector<std::uint32_t> polygon_ends;
  points.reserve(points_.size() + rings_.size());
  ring_ends.reserve(rings_.size());
  polygon_ends.reserve(std::count_if(rings_.begin(), rings_.end(), [](const Ring& ring) { return !ring.hole; }));
  for (const Ring& ring : rings_) {
    points.insert(points.end(), points_.begin() + ring.lowest, points_.begin() + ring.end);
    points.insert(points.end(), points_.begin() + ring.begin, points_.begin() + ring.lowest + 1);
    ring_ends.push_back(static_cast<std::uint32_t>(points.size()));
    if (!ring.hole) polygon_ends.emplace_back();
    polygon_ends.back() = static_cast<std::uint32_t>(ring_ends.size());
  }
  return {std::move(points), std::move(ring_ends), std::move(polygon_ends)};
}

}  // namespace elbowroom::overlay
