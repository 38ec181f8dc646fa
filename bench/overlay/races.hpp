// What the races of this topic and of `minkowski` share. Peers get their input in their own types.
#pragma once

#include <cmath>

#include "elbowroom/measures.hpp"
#include "racing.hpp"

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

/// Work that calls `one` with each number below `count`.
template <class One>
auto for_each_of(std::size_t count, One one) {
  return [count, one] {
    for (std::size_t i = 0; i < count; ++i) keep(one(i));
    return 0;
  };
}

}  // namespace elbowroom::bench
