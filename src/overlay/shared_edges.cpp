#include "overlay/shared_edges.hpp"

#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "core/random.hpp"
#include "core/turn.hpp"
#include "overlay/point_numbers.hpp"

namespace elbowroom::overlay {
namespace {

/// The same in both directions. Its high bits are well mixed.
std::uint64_t key_of(const Segment& edge) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
  const std::uint64_t x = bits(edge.from.x) + bits(edge.to.x);
  const std::uint64_t y = bits(edge.from.y) + bits(edge.to.y);
  const std::uint64_t both = (x ^ x >> 32) * 0x9e3779b97f4a7c15 + y;
  return (both ^ both >> 32) * 0x9e3779b97f4a7c15;
}

/// A stretch of a ring that is left between shared edges.
struct Remnant {
  std::uint32_t first;  // point
  std::uint32_t last;   // point
  std::uint32_t ring;
  std::uint32_t next = none;  // that starts at the same place
};

std::vector<Remnant> remnants_of(const Paths& rings) {
  std::vector<std::uint32_t> edges;
  list_edges(rings, edges);
  find_originals(rings, edges);
  // Each edge cancels only one other.
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    const std::uint32_t original = edges[edge];
    if (original < edge && edges[original] != none && rings.points[edge] != rings.points[original])
      edges[edge] = edges[original] = none;
  }
  std::vector<Remnant> remnants;
  for (std::uint32_t ring = 0, at = 0; ring < rings.size(); ++ring) {
    for (std::uint32_t first = at; at < rings.ends[ring]; ++at) {
      if (edges[at] != none) continue;
      if (at > first) remnants.push_back({first, at, ring});
      first = at + 1;
    }
  }
  return remnants;
}

void add_walk(const Paths& rings, std::span<const Remnant* const> walk, Paths& joined) {
  const std::size_t begin = joined.points.size();
  const Point* points = rings.points.data();
  const Remnant* before = walk.back();
  for (const Remnant* remnant : walk) {
    // A joint in the middle of a straight side is a trace of the work, and no corner of the result.
    const Point from = points[before->last - 1];
    const auto [joint, to] = rings.edge(remnant->first);
    const bool straight = before->ring != remnant->ring && (from < joint) == (joint < to) && turn(from, joint, to) == 0;
    joined.points.insert(joined.points.end(), points + remnant->first + (straight ? 1 : 0), points + remnant->last);
    before = remnant;
  }
  joined.points.push_back(Point(joined.points[begin]));
  joined.end_path();
}

}  // namespace

bool shares_many_edges(const Paths& paths) {
  constexpr std::size_t few_points = 64;
  const std::size_t count = paths.points.size();
  if (count <= few_points) return false;
  const std::size_t samples = std::min<std::size_t>(count / 16, 32);
  std::array<std::uint64_t, 256> keys{};
  Random random(1);
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const std::uint64_t key = key_of(paths.edge(random.below(static_cast<std::uint32_t>(count - 1))));
    keys[key >> 56] = key;
  }
  std::size_t matches = 0;
  for (std::uint32_t edge = 0; edge + 1 < count; ++edge) {
    const std::uint64_t key = key_of(paths.edge(edge));
    matches += static_cast<std::size_t>(keys[key >> 56] == key);
  }
  return matches > samples + samples / 8;
}

void list_edges(const Paths& paths, std::vector<std::uint32_t>& edges) {
  edges.resize(paths.points.size());
  std::iota(edges.begin(), edges.end(), 0U);
  for (const std::uint32_t end : paths.ends) {
    if (end > 0) edges[end - 1] = none;
  }
}

void find_originals(const Paths& paths, std::span<std::uint32_t> edges) {
  const std::size_t count = edges.size() - static_cast<std::size_t>(std::ranges::count(edges, none));
  std::vector<std::uint32_t> table(std::bit_ceil(count + count / 2 + 2), none);
  const std::size_t mask = table.size() - 1;
  const int shift = std::countl_zero(std::uint64_t{mask});
  for (std::uint32_t& edge : edges) {
    if (edge == none) continue;
    const Segment own = paths.edge(edge);
    const auto differs = [&](const Segment& other) { return other != Segment{own.to, own.from} && other != own; };
    auto slot = static_cast<std::size_t>(key_of(own) >> shift);
    while (table[slot] != none && differs(paths.edge(table[slot]))) slot = (slot + 1) & mask;
    edge = table[slot] = std::min(table[slot], edge);
  }
}

Paths without_shared_edges(const Paths& rings) {
  std::vector<Remnant> remnants = remnants_of(rings);
  PointNumbers places;
  places.reset(2 * remnants.size() + 1);
  std::vector<std::uint32_t> leaving(remnants.size(), none);  // each place
  for (std::uint32_t number = 0; number < remnants.size(); ++number)
    remnants[number].next = std::exchange(leaving[places.number_of(rings.points[remnants[number].first])], number);

  // As many remnants leave each place as arrive, so a walk can only get stuck where it began.
  Paths joined;
  std::vector<const Remnant*> walk;
  for (std::uint32_t start = 0; start < places.size(); ++start, walk.clear()) {
    for (std::uint32_t place = start; leaving[place] != none;) {
      walk.push_back(&remnants[leaving[place]]);
      leaving[place] = walk.back()->next;
      place = places.number_of(rings.points[walk.back()->last]);
    }
    if (!walk.empty()) add_walk(rings, walk, joined);
  }
  return joined;
}

}  // namespace elbowroom::overlay
