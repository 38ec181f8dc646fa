#include "overlay/shared_edges.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "core/random.hpp"

namespace elbowroom::overlay {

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

std::vector<std::uint32_t> those_that_may_repeat(const Paths& paths, std::span<const std::uint32_t> edges) {
  RepeatFilter filter(edges.size());
  std::vector<std::uint32_t> found(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    __builtin_prefetch(&paths.points[edges[std::min(i + 32, edges.size() - 1)]]);
    found[i] = filter.slot_of(paths.edge(edges[i]));
  }
  for (const std::uint32_t slot : found) filter.add(slot);
  std::size_t count = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const std::uint32_t slot = found[i];
    found[count] = edges[i];
    count += static_cast<std::size_t>(filter.may_repeat(slot));
  }
  found.resize(count);
  return found;
}

std::size_t count_repeated_edges(const Paths& paths) {
  std::vector<std::uint32_t> originals;
  list_edges(paths, originals);
  find_originals(paths, originals);
  std::size_t count = 0;
  for (std::uint32_t edge = 0; edge < originals.size(); ++edge)
    count += static_cast<std::size_t>(originals[edge] < edge);
  return count;
}

}  // namespace elbowroom::overlay
