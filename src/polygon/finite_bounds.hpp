#pragma once

#include <cstring>
#include <span>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// `bounds`, with x and y side by side in a vector. It is empty if a coordinate is not finite.
[[nodiscard]] inline Box finite_bounds(std::span<const Point> points) {
  using Both = double __attribute__((vector_size(sizeof(Point))));
  Both low{infinity, infinity};
  Both high = -low;
  Both zero{};  // which an infinity or a NaN spoils
  // Two points a round, since each round must wait for the one before.
  for (std::size_t index = 0; index < points.size(); index += 2) {
    Both a, b;
    std::memcpy(&a, &points[index], sizeof a);
    std::memcpy(&b, &points[index + 1 < points.size() ? index + 1 : index], sizeof b);
    const Both lower = b < a ? b : a;
    const Both higher = b > a ? b : a;
    low = lower < low ? lower : low;
    high = higher > high ? higher : high;
    zero += a * 0 + b * 0;
  }
  return zero[0] + zero[1] == 0 ? Box{{low[0], low[1]}, {high[0], high[1]}} : Box{};
}

}  // namespace elbowroom
