// Which edge a ray meets first, found in rounded numbers with a bound on their error.
#pragma once

#include <cstdint>
#include <span>

#include "elbowroom/rays.hpp"

namespace elbowroom {

struct FirstEdge {
  /// Whether the ray misses every edge, or crosses this one between its ends and before it meets any other.
  bool is_sure = false;
  const Point* start = nullptr;  ///< The edge runs from here to the next point. Null for a miss.
};

/// Of paths that lie one after another in `points`, within `box`.
[[nodiscard]] FirstEdge first_edge(const Ray& ray, const Box& box, std::span<const Point> points,
                                   std::span<const std::uint32_t> ends);

}  // namespace elbowroom
