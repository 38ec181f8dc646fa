#pragma once

#include <cstddef>
#include <span>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

struct Farthest {
  std::size_t position = 0;
  double squared_gap = 0;
};

/// The first of the points that lie farthest from `segment`. Every coordinate is multiplied by `scale`, which must
/// bring it near 1 or below.
[[nodiscard]] Farthest farthest_from(const Segment& segment, std::span<const Point> points, double scale);

}  // namespace elbowroom
