#include "overlay/graph.hpp"

#include <algorithm>
#include <numeric>

#include "core/large_pages.hpp"
#include "core/turn.hpp"
#include "overlay/ray_shooter.hpp"
#include "overlay/ring_set.hpp"

namespace elbowroom::overlay {
namespace {

/// The side of the step `a` on which the step `b` surely is, or else 0.
int sure_side(Point a, Point b) {
  const double side = cross(a, b);
  const double bound = sure_above(a, b);
  return static_cast<int>(side > bound) - static_cast<int>(side < -bound);
}

}  // namespace

void Graph::build(const Paths& paths, const Noder& noder) {
  paths_ = &paths;
  cut_into_chains(noder);
  number_nodes();
  order_round_nodes();
  join_cycles_into_faces(trace_cycles());
}

void Graph::cut_into_chains(const Noder& noder) {
  chains.clear();
  for (std::uint32_t path = 0; path < paths_->size(); ++path) {
    const std::uint32_t end = paths_->ends[path];
    std::uint32_t first = paths_->begin_of(path);
    while (first + 1 < end) {
      std::uint32_t last = first + 1;
      while (last + 1 < end && !noder.is_junction(last)) ++last;
      chains.push_back({first, last, first + lowest_of({points() + first, last + 1 - first}), path});
      first = last;
    }
  }
}

void Graph::number_nodes() {
  resize_large(links, 2 * chains.size());
  nodes.reset(links.size() + paths_->size());
  const auto node_at = [&](std::uint32_t at) { return nodes.number_of(point(at)); };
  for (std::uint32_t chain = 0, link = 0; chain < chains.size(); ++chain, link += 2) {
    const bool carries_on = chain > 0 && chains[chain - 1].last == chains[chain].first;
    links[link] = {carries_on ? links[link - 1].node : node_at(chains[chain].first), none, none, link, none};
    links[link + 1] = {node_at(chains[chain].last), none, none, link + 1, none};
  }
}

void Graph::find_sectors(Point hub, std::span<Spoke> spokes) {
  static constexpr std::uint8_t sectors[3][3] = {{6, 5, 4}, {7, 0, 3}, {0, 1, 2}};
  const auto order = [](double a, double b) { return static_cast<int>(a > b) + static_cast<int>(a >= b); };
  for (Spoke& spoke : spokes) spoke.sector = sectors[order(spoke.towards.x, hub.x)][order(spoke.towards.y, hub.y)];
}

/// Anticlockwise, from just past straight down. After noding, two that head the same way are the same edge.
inline bool Graph::comes_first(Point hub, const Spoke& a, const Spoke& b) {
  if (a.sector != b.sector) return a.sector < b.sector;
  return a.towards == b.towards ? a.link < b.link : turn(hub, a.towards, b.towards) > 0;
}

std::span<Graph::Spoke> Graph::spokes_of(std::uint32_t node) {
  return std::span(spokes_).first(spoke_ends_[node]).subspan(node == 0 ? 0 : spoke_ends_[node - 1]);
}

/// Nearly all nodes are bends, crossings or touches, which need no sorting. The two spokes of a path come one after the
/// other.
bool Graph::link_plain_node(Point hub, std::span<const Spoke> spokes) {
  if (spokes.size() == 2 && spokes[0].towards != spokes[1].towards) {
    links[spokes[0].link ^ 1].next = spokes[1].link;
    links[spokes[1].link ^ 1].next = spokes[0].link;
    return true;
  }
  if (spokes.size() != 4) return false;
  const auto side = [&](int from, int to) { return sure_side(spokes[from].towards - hub, spokes[to].towards - hub); };
  // If each of four steps round the hub turns the same way, that is their order.
  const auto link_if_round = [&](int b, int c, int d) {
    const int turns = side(0, b) + side(b, c) + side(c, d) + side(d, 0);
    if (std::abs(turns) != 4) return false;
    const int swap = (d - b) * static_cast<int>(turns < 0);
    const std::uint32_t round[] = {spokes[0].link, spokes[b + swap].link, spokes[c].link, spokes[d - swap].link};
    for (std::size_t i = 0; i < 4; ++i) links[round[(i + 1) % 4] ^ 1].next = round[i];
    return true;
  };
  return link_if_round(2, 1, 3) || link_if_round(1, 2, 3) || link_if_round(1, 3, 2);
}

void Graph::link_any_node(Point hub, std::span<Spoke> spokes) {
  find_sectors(hub, spokes);
  std::sort(spokes.begin(), spokes.end(), [hub](const Spoke& a, const Spoke& b) { return comes_first(hub, a, b); });
  std::uint32_t before = spokes[0].link;
  for (std::size_t i = 1; i < spokes.size(); ++i) {
    const std::uint32_t link = spokes[i].link;
    if (spokes[i].towards == spokes[i - 1].towards) {
      links[link].original = before;
      links[spokes[i - 1].link].next_copy = link;
    } else {
      links[link ^ 1].next = before;
      before = link;
    }
  }
  links[spokes[0].link ^ 1].next = before;
}

void Graph::order_round_nodes() {
  spoke_ends_.assign(nodes.size(), 0);
  for (const Link& link : links) ++spoke_ends_[link.node];
  std::exclusive_scan(spoke_ends_.begin(), spoke_ends_.end(), spoke_ends_.begin(), 0U);
  resize_large(spokes_, links.size());
  for (std::uint32_t link = 0; link < link_count(); ++link)
    spokes_[spoke_ends_[links[link].node]++] = {second_of(link), link, 0};
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    if (!link_plain_node(nodes[node], spokes_of(node))) link_any_node(nodes[node], spokes_of(node));
  }
}

/// Gives each link the number of its cycle, for a face. Number 0 is kept for the outer face.
std::uint32_t Graph::trace_cycles() {
  std::uint32_t count = 1;
  for (std::uint32_t first = 0; first < link_count(); ++first) {
    if (!is_original(first) || links[first].face != none) continue;
    for (std::uint32_t link = first; links[link].face == none; link = links[link].next) links[link].face = count;
    ++count;
  }
  return count;
}

/// The link that has the outside of a connected piece on its left, given the chain with the piece's lowest point.
std::uint32_t Graph::outside_link(std::uint32_t chain) {
  const auto [first, last, lowest, path] = chains[chain];
  if (lowest != first && lowest != last)
    return 2 * chain + (turn(point(lowest - 1), point(lowest), point(lowest + 1)) > 0 ? 1 : 0);
  const std::uint32_t node = links[2 * chain + (lowest == first ? 0 : 1)].node;
  find_sectors(nodes[node], spokes_of(node));
  const auto less = [hub = nodes[node]](const Spoke& a, const Spoke& b) { return comes_first(hub, a, b); };
  return links[std::ranges::max(spokes_of(node), less).link].original;
}

/// Sets `lowest_chains_`.
void Graph::find_pieces(std::uint32_t cycle_count) {
  std::size_t edges = 0;
  for (std::uint32_t link = 0; link < link_count(); link += 2) edges += static_cast<std::size_t>(is_original(link));
  const bool is_connected = nodes.size() + (cycle_count - 1) == edges + 2;  // by Euler's formula
  if (!is_connected) {
    sets_.reset(nodes.size());
    for (std::uint32_t link = 0; link < link_count(); link += 2) sets_.join(links[link].node, links[link + 1].node);
  }
  lowest_chains_.assign(is_connected ? 1 : nodes.size(), none);
  for (std::uint32_t chain = 0; chain < chains.size(); ++chain) {
    std::uint32_t& record = lowest_chains_[is_connected ? 0 : sets_.find(links[2 * chain].node)];
    if (record == none || lowest_on(chain) < lowest_on(record)) record = chain;
  }
}

/// The outside of each connected piece is part of the face that lies just left of the piece.
void Graph::join_cycles_into_faces(std::uint32_t cycle_count) {
  find_pieces(cycle_count);
  shots_.clear();
  for (const std::uint32_t chain : lowest_chains_) {
    if (chain != none) shots_.push_back({lowest_on(chain), links[outside_link(chain)].face});
  }
  if (shots_.size() > 1) shoot_rays(*this, shots_);
  sets_.reset(cycle_count);
  for (const Shot& shot : shots_) sets_.join(shot.cycle, shot.link == none ? outer_face : links[shot.link].face);

  face_count = 0;
  face_numbers_.resize(cycle_count);
  for (std::uint32_t cycle = 0; cycle < cycle_count; ++cycle) {
    face_numbers_[cycle] = sets_.find(cycle) == cycle ? face_count++ : face_numbers_[sets_.find(cycle)];
  }
  // An original comes before its copies.
  for (std::uint32_t link = 0; link < link_count(); ++link) {
    links[link].face = is_original(link) ? face_numbers_[links[link].face] : links[links[link].original].face;
  }
}

}  // namespace elbowroom::overlay
