#include "elbowroom/circles.hpp"

#include <array>

#include "core/convex.hpp"
#include "core/turn.hpp"
#include "polygon/checked_circle.hpp"
#include "polygon/circumcentre.hpp"

namespace elbowroom {

std::optional<Circle> circle_through(Point a, Point b, Point c) {
  require_finite(std::array{a, b, c}, "a point");
  if (turn(a, b, c) == 0) return std::nullopt;
  const Point step = step_to_centre(a, b, c);
  return checked_circle(a + step, length(step));
}

}  // namespace elbowroom
