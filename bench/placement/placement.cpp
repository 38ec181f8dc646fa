// How the time of a placement grows. The peer is the same query on a smaller or simpler input.
#include "elbowroom/placement.hpp"

#include <array>
#include <cmath>

#include "core/random.hpp"
#include "elbowroom/minkowski.hpp"
#include "elbowroom/transform.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

constexpr int query_count = 2000;

Region flower(double radius, int count, double depth) {
  std::vector<Point> ring(count);
  for (int i = 0; i < count; ++i) {
    const double angle = 360.0 * i / count;
    ring[i] = direction(angle) * (radius * (1 + depth * direction(7 * angle).x));
  }
  return Region(ring);
}

/// Turned rectangles and L shapes, one to every 100 square units, and targets all over them.
struct Field {
  explicit Field(int count) {
    Random random(count);
    const double side = 10 * std::sqrt(count);
    const Region kinds[] = {Region(Box{{0, 0}, {6, 3}}), Region{{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 5}, {0, 5}}};
    ObstacleList list;
    for (int i = 0; i < count; ++i) {
      const Point at{random.between(0, side), random.between(0, side)};
      list.add(shifted(rotated(kinds[i % 2], random.between(0, 360)), at));
    }
    obstacles = Obstacles(std::move(list));
    for (Point& target : targets) target = {random.between(40, side - 40), random.between(40, side - 40)};
  }

  [[nodiscard]] double nearest(const Shape& shape) const {
    double sum = 0;
    for (const Point target : targets) sum += nearest_free(shape, obstacles, target).value().x;
    return sum;
  }
  [[nodiscard]] int along(const Shape& shape) const {
    int found = 0;
    for (const Point target : targets)
      found += static_cast<int>(first_free(shape, obstacles, std::array{target, target + Point{30, 20}}).has_value());
    return found;
  }

  Obstacles obstacles;
  std::array<Point, query_count> targets;
};

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom;
  using namespace elbowroom::bench;
  const Shape shape(Region{{0, 0}, {6, 0}, {6, 2}, {1, 2}, {1, 4}, {0, 4}});
  const Field small(1000);
  const Field large(1000000);
  race(
      "2,000 nearest places among a million obstacles", [&] { return large.nearest(shape); }, "Among a thousand",
      [&] { return small.nearest(shape); }, 1.0 / 3);
  race(
      "2,000 first places on guides among a million obstacles", [&] { return large.along(shape); }, "Among a thousand",
      [&] { return small.along(shape); }, 1.0 / 3);

  const Region petals = flower(4, 300, 0.3);
  const Region lake = flower(1000, 5000, 0.1);
  ObstacleList list;
  list.add(lake);
  const Obstacles water(std::move(list));
  race(
      "A concave shape of 300 vertices, out of a lake of 5,000",
      [&] {
        return nearest_free(Shape(petals), water, {30, 10});
      },
      "The whole Minkowski sum", [&] { return minkowski_sum(lake, rotated(petals, 180)); }, 1);
}
