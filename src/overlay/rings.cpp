#include "overlay/rings.hpp"

#include <algorithm>
#include <iterator>

#include "core/large_pages.hpp"
#include "core/turn.hpp"

namespace elbowroom::overlay {

Region RingBuilder::build(const Graph& graph, std::span<const std::uint8_t> chosen) {
  areas_.reset(graph.face_count);
  to_do_.assign(graph.link_count(), 0);
  std::size_t points = 0;
  for (std::uint32_t link = 0; link < graph.link_count(); link += 2) {
    if (!graph.is_original(link)) continue;
    const std::uint32_t left = graph.links[link].face;
    const std::uint32_t right = graph.links[link + 1].face;
    to_do_[link] = static_cast<std::uint8_t>(chosen[left] > chosen[right]);
    to_do_[link + 1] = static_cast<std::uint8_t>(chosen[right] > chosen[left]);
    points += std::size_t{graph.chains[link / 2].last - graph.chains[link / 2].first} * (chosen[left] ^ chosen[right]);
    if ((chosen[left] & chosen[right]) != 0) areas_.join(left, right);
  }

  rings_.clear();
  reserve_large(rings_.points, points);
  places_in_trail_.assign(graph.nodes.size(), none);
  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    if (to_do_[link] != 0) trace(graph, chosen, link);
  }
  return rings_.assemble();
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
  std::vector<Point>& points = rings_.points;
  std::uint32_t before = links.back();
  for (const std::uint32_t link : links) {
    // A junction in the middle of a straight side is a trace of the work, and no corner of the result.
    const bool junction = graph.links[before].next != link || graph.links[link ^ 1].next != (before ^ 1);
    const int skip =
        junction && turn(graph.second_of(before ^ 1), graph.start_of(link), graph.second_of(link)) == 0 ? 1 : 0;
    before = link;

    const Point* first = graph.points() + graph.chains[link / 2].first;
    const Point* last = graph.points() + graph.chains[link / 2].last;
    if (link % 2 == 0) {
      points.insert(points.end(), first + skip, last);
    } else {
      points.insert(points.end(), std::reverse_iterator(last + 1 - skip), std::reverse_iterator(first + 1));
    }
  }
  rings_.end_ring(areas_.find(graph.links[links[0]].face));
}

}  // namespace elbowroom::overlay
