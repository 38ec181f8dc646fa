// What the races of this topic and of `minkowski` share. Peers get their input in their own types.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "elbowroom/measures.hpp"
#include "harness.hpp"

namespace elbowroom::bench {

/// Clipper2's grid.
inline constexpr double scale = 1e7;
/// The goals for real work, and for input that is made to be hard.
inline constexpr double twice = 2;
inline constexpr double level = 1;

inline void require_same_area(std::string_view work, const Region& ours, double theirs, double share = 1e-5) {
  const double own = area(ours, as_given);
  require(std::abs(own - theirs) <= share * own, fmt::format("{}: {} and {}", work, own, theirs));
}

struct Peer {
  template <class Work>
  Peer(std::string_view peer_name, Work work) : name(peer_name), run([work] { return keep(work()), 0; }) {}

  std::string_view name;
  std::function<int()> run;
};

/// The peers are tried for a moment each, and the fastest runs the race.
template <class Ours>
void race_the_fastest(std::string_view work, const Ours& ours, const std::vector<Peer>& peers, double goal) {
  using Clock = std::chrono::steady_clock;
  const auto trial = [](const Peer& peer) {
    Clock::duration best = Clock::duration::max();
    for (const auto end = Clock::now() + std::chrono::milliseconds(100); Clock::now() < end;) {
      const auto start = Clock::now();
      peer.run();
      best = std::min(best, Clock::now() - start);
    }
    return best;
  };
  std::vector<Clock::duration> times(peers.size());
  std::ranges::transform(peers, times.begin(), trial);
  const Peer& fastest = peers[static_cast<std::size_t>(std::ranges::min_element(times) - times.begin())];
  race(work, ours, fastest.name, fastest.run, goal);
}

/// Work that calls `one` with each number below `count`.
template <class One>
auto for_each_of(std::size_t count, One one) {
  return [count, one] {
    for (std::size_t i = 0; i < count; ++i) keep(one(i));
    return 0;
  };
}

}  // namespace elbowroom::bench
