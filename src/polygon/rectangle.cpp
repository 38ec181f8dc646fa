// Rotating calipers (Toussaint): the smallest rectangle has a side along an edge of the hull.
#include <cmath>

#include "core/convex.hpp"
#include "core/turn.hpp"
#include "elbowroom/convex_hull.hpp"

namespace elbowroom {

std::optional<std::array<Point, 4>> smallest_rectangle(std::span<const Point> points) {
  const std::vector<Point> hull = convex_hull(points);
  if (hull.empty()) return std::nullopt;
  if (hull.size() < 3) return std::array{hull.front(), hull.back(), hull.back(), hull.front()};

  const auto corner = [&](std::size_t index) { return hull[index % hull.size()]; };
  // From `index` on, the corner that is furthest to the left of the step from `from` to `to`.
  const auto furthest = [&](std::size_t index, Point from, Point to) {
    while (cross_sign(from, to, corner(index), corner(index + 1)) > 0) ++index;
    return index;
  };
  const Box box = bounds(hull);
  const double size = length(box.max / 4 - box.min / 4) + 0x1p-1000;  // keeps areas in range

  std::array<Point, 4> best;
  double least_area = infinity;
  for (std::size_t edge = 0, ahead = 0, across = 0, behind = 0; edge < hull.size(); ++edge) {
    const Point from = corner(edge);
    const Point to = corner(edge + 1);
    ahead = furthest(std::max(ahead, edge), perpendicular(to), perpendicular(from));
    across = furthest(std::max(across, ahead), from, to);
    behind = furthest(std::max(behind, across), perpendicular(from), perpendicular(to));

    const Point along = unit(to - from);
    const double front = dot(corner(ahead) - to, along);
    const double back = dot(corner(behind) - from, along);
    const double height = cross(along, corner(across) - from);
    const double area = dot(corner(ahead) - corner(behind), along) / size * (height / size);
    if (edge > 0 && !(area < least_area)) continue;
    least_area = area;
    const Point up = perpendicular(along) * height;
    best = {from + along * back, to + along * front, to + (along * front + up), from + (along * back + up)};
  }
  require_finite(best, "the smallest rectangle");
  return best;
}

}  // namespace elbowroom
