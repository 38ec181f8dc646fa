#include "core/farthest.hpp"

#include "core/two.hpp"

namespace elbowroom {

Farthest farthest_from(const Segment& segment, std::span<const Point> points, double scale) {
  const Point from = segment.from * scale;
  Point way = segment.to * scale - from;
  double squared_length = dot(way, way);
  double end = squared_length;
  if (squared_length < 0x1p-500) {
    // A point is a segment that ends where it starts, and heads any way.
    way = {1, 0};
    squared_length = 1;
    end = 0;
  }
  Two most{};
  Two found{};
  Two positions{0, 1};
  for (std::size_t i = 0; i < points.size(); i += 2, positions += 2) {
    const Two a = as_two(points[i]);
    const Two b = as_two(points[i + 1 < points.size() ? i + 1 : i]);
    const Two x = Two{a[0], b[0]} * scale - from.x;
    const Two y = Two{a[1], b[1]} * scale - from.y;
    const Two along = x * way.x + y * way.y;
    const Two across = way.x * y - way.y * x;
    const Two beyond = greater(greater(-along, along - end), Two{});
    const Two gaps = across * across + beyond * beyond;
    // Positions only rise, so the latest record is the greatest.
    found = greater(found, most < gaps ? positions : Two{});
    most = greater(most, gaps);
  }
  const double gap = greatest(most);
  return {static_cast<std::size_t>(static_cast<int>(least(most == gap ? found : positions))), gap / squared_length};
}

}  // namespace elbowroom
