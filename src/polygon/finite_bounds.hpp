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
  for (const Point& point : points) {
    Both both;
    std::memcpy(&both, &point, sizeof both);
    low = both < low ? both : low;
    high = both > high ? both : high;
    zero += both * 0;
  }
  return zero[0] + zero[1] == 0 ? Box{{low[0], low[1]}, {high[0], high[1]}} : Box{};
}

}  // namespace elbowroom
