// Circles from points. Each function throws if a coordinate is not finite, or the circle is too large for doubles.
#pragma once

#include <optional>
#include <span>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

struct Circle {
  Point centre;
  double radius = 0;

  friend constexpr bool operator==(const Circle&, const Circle&) = default;
};

/// Nothing if the points are exactly in a line. However nearly they are, the radius is right to 12 digits, and so is
/// the step from a point to the centre, before it is added to that point.
[[nodiscard]] std::optional<Circle> circle_through(Point a, Point b, Point c);

/// A stroke is a circle if its `residual` is small beside the radius and its `sweep` is near 360.
struct CircleFit {
  Circle circle;
  double residual = 0;  ///< The root of the mean squared distance from the points to the circle.
  double sweep = 0;     ///< The degrees of the shortest arc that spans all the points.
};

/// The circle with the least sum of squared distances to `points`. It is found by descent from three starts, so for
/// points that are nothing like an arc it may be only locally best. Nothing if they are in a line, or the best that
/// fits them cannot be told from one.
[[nodiscard]] std::optional<CircleFit> fit_circle(std::span<const Point> points);

/// The smallest circle that holds `points`; nothing if there are none. Its radius is the greatest `distance` from
/// its centre to any point, and exceeds the least possible only by the rounding of a centre as `circle_through` gives
/// it.
[[nodiscard]] std::optional<Circle> enclosing_circle(std::span<const Point> points);

}  // namespace elbowroom
