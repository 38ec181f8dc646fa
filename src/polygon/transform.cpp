#include "elbowroom/transform.hpp"

#include <algorithm>
#include <cmath>

#include "core/convex.hpp"
#include "core/rounding.hpp"
#include "core/turn.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

/// What rounding loses on the way to `about` and back is added in at the end.
Point mapped(Point point, const Transform& map, Point about) {
  const Split x = exact_sum(point.x, -about.x);
  const Split y = exact_sum(point.y, -about.y);
  const Point step = map.of_step({x.value, y.value});
  const Point lost = map.of_step({x.error, y.error});
  const Split new_x = exact_sum(about.x, step.x);
  const Split new_y = exact_sum(about.y, step.y);
  return Point{new_x.value, new_y.value} + (Point{new_x.error, new_y.error} + lost) + map.origin;
}

std::vector<Point> mapped(std::span<const Point> points, const Transform& map, Point about) {
  std::vector<Point> result(points.size());
  std::ranges::transform(points, result.begin(), [&](Point point) { return mapped(point, map, about); });
  require_finite(result, "the transformed shape");
  return result;
}

}  // namespace

Point transformed(Point point, const Transform& map, Point about) {
  const Point result = mapped(point, map, about);
  require_finite({&result, 1}, "the transformed point");
  return result;
}

Region transformed(const Region& region, const Transform& map, Point about) {
  std::vector<Point> points = mapped(region.points(), map, about);
  if (turn({}, map.x_axis, map.y_axis) < 0) {
    std::uint32_t begin = 0;
    for (const std::uint32_t end : region.ring_ends()) {
      std::reverse(points.begin() + begin, points.begin() + end);
      begin = end;
    }
  }
  return {std::move(points),
          {region.ring_ends().begin(), region.ring_ends().end()},
          {region.polygon_ends().begin(), region.polygon_ends().end()}};
}

Lines transformed(const Lines& lines, const Transform& map, Point about) {
  Lines result;
  for (std::size_t index = 0; index < lines.size(); ++index) result.add(mapped(lines[index], map, about));
  return result;
}

Geometry transformed(const Geometry& geometry, const Transform& map, Point about) {
  return {mapped(geometry.points, map, about), transformed(geometry.lines, map, about),
          transformed(geometry.region, map, about)};
}

Transform reflection(Point heading) {
  if (heading == Point{}) throw Error("a mirror needs two different points");
  const Point step = heading / std::max(std::abs(heading.x), std::abs(heading.y));
  const Point axis = Point{step.x * step.x - step.y * step.y, 2 * step.x * step.y} / dot(step, step);
  return {axis, -perpendicular(axis)};
}

Polar to_polar(Point point, Point centre) { return {distance(centre, point), angle_of(point - centre)}; }

Point from_polar(Polar polar, Point centre) { return centre + direction(polar.degrees) * polar.distance; }

}  // namespace elbowroom
