#pragma once

#include <cmath>

#include "elbowroom/circles.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {

/// A circle as it may be returned: finite, and with no negative zero.
[[nodiscard]] inline Circle checked_circle(Point centre, double radius) {
  if (!std::isfinite(centre.x) || !std::isfinite(centre.y) || !std::isfinite(radius)) {
    throw Error("the circle is too large for doubles");
  }
  return {centre + Point{0, 0}, radius};
}

}  // namespace elbowroom
