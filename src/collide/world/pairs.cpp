#include <bit>

#include "collide/world/state.hpp"
#include "core/parallel.hpp"
#include "index/radix_sort.hpp"

namespace elbowroom {
namespace {

/// The pairs whose bounds meet, in their final order. Each is one number, with `width` bits for the second index.
/// They last until this thread's next call.
std::span<std::uint64_t> candidates(const World::State& state, LayerSet some, LayerSet others, int width) {
  thread_local std::vector<BoxIndex::Pair> near;
  thread_local std::vector<std::uint64_t> memory;
  near.clear();
  state.index().add_pairs(some.bits(), others.bits(), near);
  if (memory.size() < 2 * near.capacity()) memory.resize(2 * near.capacity());
  std::span keys = std::span(memory).first(near.size());
  std::span spare = std::span(memory).subspan(near.size(), near.size());
  std::transform(near.begin(), near.end(), keys.begin(), [&](BoxIndex::Pair pair) {
    std::uint64_t first = std::min(pair.first, pair.second);
    std::uint64_t second = std::max(pair.first, pair.second);
    if (some != others && !(some.contains(state.bodies[first].layer) && others.contains(state.bodies[second].layer))) {
      std::swap(first, second);
    }
    return first << width | second;
  });
  radix_sort(keys, spare, 0, 2 * width);
  return keys;
}

void list_pairs(const World::State& state, LayerSet some, LayerSet others, bool (*meet)(const Posed&, const Posed&),
                std::vector<BodyPair>& pairs) {
  const auto width = static_cast<int>(std::bit_width(state.bodies.size()));
  const std::span<const std::uint64_t> keys = candidates(state, some, others, width);
  const auto first_of = [&](std::size_t at) { return static_cast<std::uint32_t>(keys[at] >> width); };
  const auto second_of = [&](std::size_t at) { return static_cast<std::uint32_t>(keys[at] & ~(~0ULL << width)); };

  pairs.resize(keys.size());
  const auto test = [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      __builtin_prefetch(&state.bodies[second_of(std::min(at + 8, end - 1))]);
      const std::uint32_t first = first_of(at);
      const std::uint32_t second = second_of(at);
      // Whether they meet cannot be guessed, so a pair that does not is marked by generation 0, with no branch.
      pairs[at] = {state.handle(first), state.handle(second)};
      pairs[at].first.generation *= static_cast<std::uint32_t>(meet(state.posed(first), state.posed(second)));
    }
  };
  parallel_for(keys.size(), 2048, std::cref(test));
  std::size_t kept = 0;
  for (const BodyPair pair : pairs) {
    pairs[kept] = pair;
    kept += static_cast<std::size_t>(pair.first.generation != 0);
  }
  pairs.resize(kept);
}

/// Adds an event for each of `visits` that is not among `others`. Both are sorted.
void add_missing(std::span<const BodyPair> visits, std::span<const BodyPair> others, Event::Kind kind,
                 std::vector<Event>& events) {
  auto other = others.begin();
  for (const BodyPair& visit : visits) {
    while (other != others.end() && *other < visit) ++other;
    if (other == others.end() || *other != visit) events.push_back({kind, visit.first, visit.second});
  }
}

}  // namespace

void World::intersecting_pairs(std::vector<BodyPair>& pairs, LayerSet some, LayerSet others) const {
  list_pairs(*state_, some, others, intersects, pairs);
}

void World::overlapping_pairs(std::vector<BodyPair>& pairs, LayerSet some, LayerSet others) const {
  list_pairs(*state_, some, others, overlaps, pairs);
}

std::span<const Event> Watch::update(const World& world) {
  world.intersecting_pairs(earlier_, regions_, visitors_);
  visits_.swap(earlier_);
  events_.clear();
  add_missing(earlier_, visits_, Event::Kind::leave, events_);
  add_missing(visits_, earlier_, Event::Kind::enter, events_);
  return events_;
}

}  // namespace elbowroom
