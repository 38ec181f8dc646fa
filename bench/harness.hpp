// What a topic that is written in C++ needs: a stopwatch, and a way to hand rows to the runner.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "elbowroom/threads.hpp"

namespace elbowroom::bench {

/// Keeps the compiler from dropping the work that made `result`.
template <class Result>
void keep(const Result& result) {
  asm volatile("" : : "g"(&result) : "memory");
}

/// The seconds that one call of `work` takes, at best. It is timed for half a second or more, in five rounds or more
/// unless that would take over three seconds. Short work is repeated within a round, so that the clock can tell it.
template <class Work>
double best_seconds(const Work& work) {
  double best = 1e300;
  double spent = 0;
  long calls = 1;
  for (int round = 0; spent < 0.5 || (round < 5 && spent < 3); ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (long call = 0; call < calls; ++call) keep(work());
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    best = std::min(best, seconds / static_cast<double>(calls));
    spent += seconds;
    if (seconds < 1e-3) calls *= 2;
  }
  return best;
}

/// False if ELBOWROOM_BENCH_ONLY is set to something that is no part of the name `work`.
inline bool wanted(std::string_view work) {
  const char* part = std::getenv("ELBOWROOM_BENCH_ONLY");
  return part == nullptr || work.find(part) != std::string_view::npos;
}

/// Times ours on one thread and on all, and the peer, and prints the row. `goal` is how many times as fast ours is to
/// be. Each piece of work returns its result.
template <class Ours, class Peer>
void race(std::string_view work, const Ours& ours, std::string_view peer_name, const Peer& peer, double goal) {
  if (!wanted(work)) return;
  set_threads(0);
  const double threaded = best_seconds(ours);
  set_threads(1);
  const double alone = best_seconds(ours);
  fmt::print(R"({{"work": {:?}, "ours": {}, "threaded": {}, "peer_name": {:?}, "peer": {}, "goal": {}}})"
             "\n",
             work, alone, threaded, peer_name, best_seconds(peer), goal);
  std::fflush(stdout);
}

/// A time for a wrong answer means nothing, so a disagreement ends the run.
inline void require(bool agreed, std::string_view what) {
  if (agreed) return;
  fmt::print(stderr, "the answers differ: {}\n", what);
  std::exit(1);
}

}  // namespace elbowroom::bench
