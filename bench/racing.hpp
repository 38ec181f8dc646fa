// Races over many inputs, and against several peers.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "harness.hpp"

namespace elbowroom::bench {

/// The job of calling `work` on each of `inputs`, which must outlive it.
template <class Inputs, class Work>
auto on_each(const Inputs& inputs, const Work& work) {
  return [&inputs, work] {
    for (const auto& input : inputs) keep(work(input));
    return 0;
  };
}

struct Rival {
  template <class Job>
  Rival(std::string_view its_name, Job job)
      : name(its_name), run([job] {
          keep(job());
          return 0;
        }) {}

  std::string_view name;
  std::function<int()> run;
};

/// `race`, against the fastest of `rivals`, which are tried for a moment each.
template <class Ours>
void race_fastest(std::string_view work, const Ours& ours, const std::vector<Rival>& rivals, double goal) {
  if (!wanted(work)) return;
  const Rival* fastest = rivals.data();
  double least = 1e300;
  for (const Rival& rival : rivals) {
    using Clock = std::chrono::steady_clock;
    for (const auto end = Clock::now() + std::chrono::milliseconds(100); Clock::now() < end;) {
      const auto start = Clock::now();
      rival.run();
      const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
      if (seconds < least) fastest = &rival;
      least = std::min(least, seconds);
    }
  }
  race(work, ours, fastest->name, fastest->run, goal);
}

}  // namespace elbowroom::bench
