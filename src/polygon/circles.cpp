#include "elbowroom/circles.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/circle_side.hpp"
#include "core/convex.hpp"
#include "core/random.hpp"
#include "elbowroom/convex_hull.hpp"
#include "polygon/checked_circle.hpp"
#include "polygon/circumcentre.hpp"

namespace elbowroom {
namespace {

/// The circle that has two points as a diameter, or passes through three.
struct Support {
  Point a;
  Point b;
  std::optional<Point> c;

  [[nodiscard]] bool holds(Point point) const {
    if (c) return circle_side(a, b, *c, point) * turn(a, b, *c) >= 0;
    return cross_sign(point, a, perpendicular(point), perpendicular(b)) <= 0;
  }
  [[nodiscard]] Point centre() const {
    if (c) return a + step_to_centre(a, b, *c);
    return a == b ? a : a * 0.5 + b * 0.5;
  }
};

/// Welzl's method. In a random order it takes O(n).
Support support_of(std::vector<Point> points) {
  Random random(0);
  for (std::size_t i = 1; i < points.size(); ++i) std::swap(points[i], points[random.below(i + 1)]);
  Support support{points[0], points[0]};
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (support.holds(points[i])) continue;
    support = {points[i], points[i]};
    for (std::size_t j = 0; j < i; ++j) {
      if (support.holds(points[j])) continue;
      support = {points[i], points[j]};
      for (std::size_t k = 0; k < j; ++k) {
        if (!support.holds(points[k])) support.c = points[k];
      }
    }
  }
  return support;
}

}  // namespace

std::optional<Circle> circle_through(Point a, Point b, Point c) {
  require_finite(std::array{a, b, c}, "a point");
  if (turn(a, b, c) == 0) return std::nullopt;
  const Point step = step_to_centre(a, b, c);
  return checked_circle(a + step, length(step));
}

std::optional<Circle> enclosing_circle(std::span<const Point> points) {
  if (points.empty()) return std::nullopt;
  const Point centre = support_of(convex_hull(points)).centre();
  double radius = 0;
  for (const Point point : points) radius = std::max(radius, distance(centre, point));
  return checked_circle(centre, radius);
}

}  // namespace elbowroom
