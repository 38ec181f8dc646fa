#pragma once

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// cross(b - a, c - a), worked out in twice the precision and then rounded.
[[nodiscard]] double precise_cross(Point a, Point b, Point c);

/// Where two segments cross, given that they do, each having an end on either side of the other.
///
/// The point is in both their boxes, and within 4 rounding steps of both, counted at the largest coordinate of the
/// shorter. It does not depend on their order or direction, and is exact for small whole numbers if a double can be.
[[nodiscard]] Point crossing_point(Segment a, Segment b);

}  // namespace elbowroom
