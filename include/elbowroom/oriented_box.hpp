#pragma once

#include <array>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// A rectangle at any angle.
struct OrientedBox {
  Point centre;
  double length = 0;  ///< From end to end, along `angle`.
  double width = 0;   ///< From side to side.
  double angle = 0;   ///< In degrees, anticlockwise from the x axis.

  friend constexpr bool operator==(const OrientedBox&, const OrientedBox&) = default;

  /// Anticlockwise, from the back right.
  [[nodiscard]] std::array<Point, 4> corners() const {
    const Point heading = direction(angle);
    const Point ahead = heading * (length / 2);
    const Point left = perpendicular(heading) * (width / 2);
    return {centre - (ahead + left), centre + (ahead - left), centre + (ahead + left), centre - (ahead - left)};
  }
};

}  // namespace elbowroom
