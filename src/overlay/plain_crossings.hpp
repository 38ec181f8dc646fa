// Nearly all edges that meet cross with each end far from the other edge. Those are dealt with eight pairs at a time.
#pragma once

#include <cstdint>
#include <span>

#include "overlay/pairs.hpp"
#include "overlay/paths.hpp"

namespace elbowroom::overlay {

struct PlainCrossing {
  Point at;        // as `crossing_point` gives it
  double doubt;    // as `Contact` gives it
  bool leftwards;  // the first edge goes to the left of the second
};

struct alignas(64) PairGroup {
  static constexpr std::uint32_t size = 8;

  /// Sets `x`, `y`, `doubt` and `leftwards`. Returns a bit for each of the first `count` that is a plain crossing.
  [[nodiscard]] std::uint32_t find_crossings(const Point* points, std::uint32_t count);

  double x[size], y[size], doubt[size];
  EdgePair pairs[size];
  std::uint32_t leftwards;  // as bits
};

/// Calls `crossed(pair, crossing)` for the plain crossings, and `other(pair)` for the rest. At extreme scales none is
/// plain.
template <class Crossed, class Other>
void sort_out_pairs(const Paths& paths, std::span<const EdgePair> pairs, Crossed crossed, Other other) {
  PairGroup group;
  for (std::size_t next = 0; next < pairs.size();) {
    std::uint32_t count = 0;
    for (; next < pairs.size() && count < PairGroup::size; ++next) {
      const EdgePair pair = pairs[next];
      const bool closes_ring = gap_between(paths.points[pair.first], paths.points[pair.second + 1]) <= 0;
      if (closes_ring) {
        other(pair);
      } else {
        group.pairs[count++] = pair;
      }
    }
    const std::uint32_t plain = count == 0 ? 0 : group.find_crossings(paths.points.data(), count);
    for (std::uint32_t i = 0; i < count; ++i) {
      if ((plain >> i & 1) == 0) {
        other(group.pairs[i]);
      } else {
        crossed(group.pairs[i],
                PlainCrossing{{group.x[i], group.y[i]}, group.doubt[i], (group.leftwards >> i & 1) != 0});
      }
    }
  }
}

}  // namespace elbowroom::overlay
