// The shortest path of a point within an area.
#pragma once

#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// Runs from `start` to `goal`, which differ, and bends only at vertices of `area`. Empty if the area does not join
/// them. What can be seen from where is decided exactly; lengths are rounded.
[[nodiscard]] std::vector<Point> shortest_path(Region area, Point start, Point goal);

}  // namespace elbowroom
