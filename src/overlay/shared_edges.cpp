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

void add_ring(const Paths& stretches, std::span<const std::uint32_t> walk, Paths& rings) {
  const std::size_t begin = rings.points.size();
  Point before = stretches[walk.back()].end()[-2];
  for (const std::uint32_t number : walk) {
    const std::span<const Point> stretch = stretches[number];
    const bool straight = walk.size() > 1 && (before < stretch[0]) == (stretch[0] < stretch[1]) &&
                          turn(before, stretch[0], stretch[1]) == 0;
    for (std::size_t i = straight ? 1 : 0; i + 1 < stretch.size(); ++i) rings.points.push_back(stretch[i]);
    before = stretch.end()[-2];
  }
  rings.points.push_back(Point(rings.points[begin]));
  rings.end_path();
}

std::vector<std::uint32_t> originals_of(const Paths& paths) {
  std::vector<std::uint32_t> edges;
  list_edges(paths, edges);
  find_originals(paths, edges);
  return edges;
}

}  // namespace

bool shares_many_edges(const Paths& paths) {
  constexpr std::size_t few_points = 400;
  constexpr std::size_t samples = 32;
  const std::size_t count = paths.points.size();
  if (count <= few_points) return false;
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
  // A sparse table spares branches that could not be guessed, so long as it stays in the cache.
  const std::size_t room = std::max(count + count / 2, std::min<std::size_t>(6 * count, 60000));
  std::vector<std::uint32_t> table(std::bit_ceil(room + 2), none);
  const std::size_t mask = table.size() - 1;
  const int shift = std::countl_zero(std::uint64_t{mask});
  for (std::uint32_t& edge : edges) {
    if (edge == none) continue;
    const Segment own = paths.edge(edge);
    const auto differs = [&](const Segment& other) {
      return std::min(gap_between(own.from, other.from) + gap_between(own.to, other.to),
                      gap_between(own.from, other.to) + gap_between(own.to, other.from)) > 0;
    };
    // At an empty slot an edge is held against itself, so only a collision takes a branch.
    auto slot = static_cast<std::size_t>(key_of(own) >> shift);
    while (differs(paths.edge(std::min(table[slot], edge)))) slot = (slot + 1) & mask;
    edge = table[slot] = std::min(table[slot], edge);
  }
}

std::size_t count_repeated_edges(const Paths& paths) {
  const std::vector<std::uint32_t> originals = originals_of(paths);
  std::size_t count = 0;
  for (std::uint32_t edge = 0; edge < originals.size(); ++edge)
    count += static_cast<std::size_t>(originals[edge] < edge);
  return count;
}

void add_unshared_stretches(const Paths& paths, Paths& stretches) {
  std::vector<std::uint32_t> edges = originals_of(paths);
  // Each edge cancels only one other.
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    const std::uint32_t original = std::min(edges[edge], edge);
    const auto opposed = static_cast<std::uint32_t>(gap_between(paths.points[edge], paths.points[original]) > 0);
    const std::uint32_t cancelled = none * (opposed & static_cast<std::uint32_t>(edges[original] != none));
    edges[edge] |= cancelled;
    edges[original] |= cancelled;
  }
  for (std::uint32_t at = 0; at < edges.size(); ++at) {
    if (edges[at] == none) continue;
    for (; edges[at] != none; ++at) stretches.points.push_back(paths.points[at]);
    stretches.points.push_back(paths.points[at]);
    stretches.end_path();
  }
}

Paths joined_into_rings(const Paths& stretches) {
  PointNumbers places;
  places.reset(std::size_t{2} * stretches.size() + 1);
  std::vector<std::uint32_t> leaving(stretches.size(), none);  // each place
  std::vector<std::uint32_t> next(stretches.size());           // that leaves the same place
  for (std::uint32_t number = 0; number < stretches.size(); ++number)
    next[number] = std::exchange(leaving[places.number_of(stretches[number].front())], number);
  std::vector<std::uint32_t> goals(stretches.size());
  for (std::uint32_t number = 0; number < stretches.size(); ++number)
    goals[number] = places.number_of(stretches[number].back());

  // A walk can only get stuck where it began.
  Paths rings;
  rings.points.reserve(stretches.points.size());
  std::vector<std::uint32_t> walk;
  for (std::uint32_t start = 0; start < places.size(); ++start, walk.clear()) {
    for (std::uint32_t place = start; leaving[place] != none; place = goals[walk.back()])
      walk.push_back(std::exchange(leaving[place], next[leaving[place]]));
    if (!walk.empty()) add_ring(stretches, walk, rings);
  }
  return rings;
}

}  // namespace elbowroom::overlay
