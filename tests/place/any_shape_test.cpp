// Concave shapes, containers, exact fits and the free space as geometry.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/minkowski.hpp"
#include "elbowroom/placement.hpp"
#include "elbowroom/transform.hpp"
#include "elbowroom/validity.hpp"
#include "place/brute_force.hpp"

namespace elbowroom {
namespace {

using brute::Ring;
using testing::ElementsAre;

Region box(double x0, double y0, double x1, double y1) { return Region(Box{{x0, y0}, {x1, y1}}); }

Obstacles obstacles_of(const Geometry& geometry) {
  ObstacleList list;
  list.add(geometry);
  return Obstacles(list);
}

double distance_to(const Geometry& geometry, Point point) {
  if (locate(geometry.region, point) != Location::outside) return 0;
  double least = infinity;
  for (const Point dot : geometry.points) least = std::min(least, distance(dot, point));
  for (const Segment edge : edges(geometry.lines)) least = std::min(least, distance(closest_point(edge, point), point));
  for (const Segment edge : edges(geometry.region))
    least = std::min(least, distance(closest_point(edge, point), point));
  return least;
}

/// A shape of square tiles among tiles, lines and dots, all with even coordinates, so that exact fits abound. At a
/// whole position, any overlap shows at a point whose coordinates are halves. The library sees it all through `map`.
struct Tiling {
  explicit Tiling(std::uint64_t seed) : random(seed) {
    Point at;
    for (std::uint32_t count = 1 + random.below(7); count > 0; --count) {
      tiles.add(Region(Box{at, at + Point{2, 2}}));
      at = at + direction(90 * random.below(4)) * 2;
    }
    for (std::uint32_t count = 8 + random.below(20); count > 0; --count) {
      const Point corner = even_point();
      const std::uint32_t kind = random.below(4);
      if (kind == 0) things.points.push_back(corner);
      if (kind == 1) things.lines.add(Ring{corner, corner + direction(90 * random.below(4)) * 4});
      if (kind == 2) things.region.add(Region(Box{corner, corner + Point{2, 4}}));
      if (kind == 3) things.region.add(shifted(Region{{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 4}, {0, 4}}, corner));
    }
    room = difference(box(-10, -10, 10, 10), shifted(box(0, 0, 8, 6), even_point()));
    if (seed % 3 == 1) map = {{12, 5}, {-5, 12}, {512000, 6210000}};
    if (seed % 3 == 2)
      map = Transform::rotate(random.between(0, 360)).then(Transform::shift({seed % 2 * 512000.1, 0.7}));
    if (seed % 3 != 2 && seed % 2 == 0) options.tolerance = 0;
    options.inside.emplace(transformed(room, map));
    shape = Shape(tiles).transformed({map.x_axis, map.y_axis});
    obstacles = obstacles_of(transformed(things, map));

    for (int x = -60; x <= 60; ++x) {
      for (int y = -60; y <= 60; ++y) {
        const Point sample{x / 2.0, y / 2.0};
        if (locate(tiles, sample) == Location::inside) flesh.push_back(sample);
        if (locate(room, sample) == Location::inside && distance_to(things, sample) > 0.1) open.insert(sample);
      }
    }
  }

  Point even_point() { return {2.0 * random.below(11) - 10, 2.0 * random.below(11) - 10}; }
  [[nodiscard]] bool is_free(Point position) const {
    return std::ranges::all_of(flesh, [&](Point sample) { return open.contains(sample + position); });
  }
  [[nodiscard]] Point whole_position(Point mapped) const {
    const Point position = Transform{map.x_axis, map.y_axis}.inverse()(mapped - map.origin);
    const Point whole{std::round(position.x), std::round(position.y)};
    EXPECT_LT(distance(position, whole), 1e-6);
    return whole;
  }

  Random random;
  Region tiles;
  Geometry things;
  Region room;
  Ring flesh;
  std::set<Point> open;
  Transform map;
  Shape shape;
  Obstacles obstacles;
  FitOptions options;
};

TEST(AnyShape, AgreesWithCountingTiles) {
  std::size_t slots = 0;
  std::size_t pockets = 0;
  for (std::uint64_t seed = 0; seed < 180; ++seed) {
    SCOPED_TRACE(seed);
    Tiling scene(seed);
    const Geometry free = free_space(scene.shape, scene.obstacles, scene.options);
    ASSERT_TRUE(is_valid(free));
    slots += free.lines.size();
    pockets += free.points.size();
    const Point target = scene.even_point() + Point{1, 0};
    double least = infinity;
    for (int y = -14; y <= 14; ++y) {
      std::optional<Point> first;
      for (int x = -14; x <= 14; ++x) {
        const Point position{1.0 * x, 1.0 * y};
        ASSERT_EQ(distance_to(free, scene.map(position)) < 1e-6, scene.is_free(position)) << x << " " << y;
        if (!scene.is_free(position)) continue;
        least = std::min(least, distance(position, target));
        if (!first) first = position;
      }
      const Ring guide{scene.map({-14, 1.0 * y}), scene.map({14, 1.0 * y})};
      const std::optional<Point> found = first_free(scene.shape, scene.obstacles, guide, scene.options);
      ASSERT_EQ(found.has_value(), first.has_value()) << y;
      ASSERT_TRUE(!found || scene.whole_position(*found) == first) << y;
    }
    const auto nearest = nearest_free(scene.shape, scene.obstacles, scene.map(target), infinity, scene.options);
    ASSERT_EQ(nearest.has_value(), !free.empty());
    if (!nearest) continue;
    ASSERT_TRUE(scene.is_free(scene.whole_position(*nearest)));
    ASSERT_LE(distance(scene.whole_position(*nearest), target), least);
  }
  EXPECT_GT(slots, 100);
  EXPECT_GT(pockets, 10);
}

Ring star(Random& random, Point centre, double radius, std::uint32_t count) {
  Ring ring(count);
  for (std::uint32_t i = 0; i < count; ++i)
    ring[i] = centre + direction(360 * (i + 0.4 * random.share()) / count) * radius * random.between(0.4, 1);
  return ring;
}

TEST(CollisionSpace, OfOneAreaIsTheSameInAWideWindow) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Shape shape = Shape(Region(star(random, {1, 2}, 2, 4 + random.below(12))))
                            .transformed(Transform::rotate(random.between(0, 360)));
    // The second ring is a hole, crosses the first, or is an island.
    const Ring first = star(random, {}, 20, 8 + random.below(20));
    const Ring second = star(random, {20.0 * static_cast<double>(seed % 3), 0}, 6, random.below(9));
    const std::span<const Point> rings[] = {first, second};
    ObstacleList list;
    list.add_area(rings, {.radius = seed % 5 == 0 ? 0.3 : 0});
    const Obstacles obstacles(list);
    const Region in_window = collision_space(shape, obstacles, {}, Box{{-90, -90}, {90, 90}});
    EXPECT_NEAR(area(symmetric_difference(collision_space(shape, obstacles), in_window)), 0, 1e-9);
  }
}

TEST(CollisionSpace, HoldsAPointExactlyIfTheShapeOverlapsThere) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Ring outline = star(random, {1, 2}, 3, 3 + random.below(30));
    const Shape shape{Region(outline)};
    std::vector<Ring> rings;
    Geometry things;
    for (int i = 0; i < 12; ++i) {
      const Point centre{random.between(-20, 20), random.between(-20, 20)};
      rings.push_back(star(random, centre, i == 0 ? 25 : 3, i == 0 ? 150 : 1 + random.below(8)));
      if (rings.back().size() < 3) things.lines.add(rings.back());
      things.region.add_polygon(rings.back());
    }
    const Obstacles obstacles = obstacles_of(things);
    const FitOptions options{.clearance = seed % 2 == 0 ? 0 : 0.3};
    const Box window{{-50, -50}, {50, 50}};
    const Region blocked = collision_space(shape, obstacles, options, window);
    const Geometry free = free_space(shape, obstacles, options, window);
    ASSERT_TRUE(free.points.empty() && free.lines.empty());
    const auto gap_at = [&](Point position) {
      return brute::gap(std::vector<Ring>{to_points(outline, [&](Point corner) { return corner + position; })}, rings);
    };
    for (int i = 0; i < 60; ++i) {
      const Point position{random.between(-25, 25), random.between(-25, 25)};
      if (locate(blocked, position) == Location::outside) {
        ASSERT_GT(gap_at(position), options.clearance);
      } else {
        ASSERT_LE(gap_at(position), 1.415 * options.clearance);
      }
      if (i >= 6) continue;
      const Point nearest = nearest_free(shape, obstacles, position, infinity, options).value();
      ASSERT_NEAR(distance(nearest, position), distance_to(free, position), 1e-9);
    }
  }
}

TEST(ExactFits, AreToldFromOneStepTooTightAtAnyAngleAndScale) {
  Random random(7);
  for (int i = 0; i < 120; ++i) {
    SCOPED_TRACE(i);
    const double scale = std::ldexp(1.0, static_cast<int>(random.below(120)) - 60);
    const Point along = Point{1.0 + random.below(999), 1.0 * random.below(999)} * scale;
    const Transform turn{along, perpendicular(along)};
    const Transform map = turn.then(Transform::shift(Point{512000, 6210000} * (i % 2 * scale)));
    const auto tighter = [](Point corner) { return Point{std::nextafter(corner.x, -infinity), corner.y}; };
    const FitOptions exact{.tolerance = 0};

    // The guide meets the slot at a point that no double holds.
    const Shape bar(transformed(box(0, 0, 4, 2), turn));
    const auto slot = [&](Point tip, const FitOptions& options) {
      Region walls = transformed(box(-9, -9, 7, 9), map);
      walls.add_polygon(Ring{tip, map({25, -9}), map({25, 9})});
      return first_free(bar, obstacles_of({.region = walls}), Ring{map({0, 0}), map({15, 1})}, options);
    };
    ASSERT_LT(distance(slot(map({11, 1}), exact).value(), map({7, 7.0 / 15})), 1e-6 * scale);
    ASSERT_FALSE(slot(tighter(map({11, 1})), exact));
    ASSERT_TRUE(slot(tighter(map({11, 1})), {}));

    const Shape dart(transformed(Region{{0, 0}, {4, 0}, {2, 1}, {1, 3}}, turn));
    const auto pocket = [&](Point corner, FitOptions options) {
      options.inside.emplace(Region{map({6, 6}), corner, map({8, 7}), map({7, 9})});
      return nearest_free(dart, Obstacles(), map({1, 2}), infinity, options);
    };
    ASSERT_LT(distance(pocket(map({10, 6}), exact).value(), map({6, 6})), 1e-6 * scale);
    ASSERT_FALSE(pocket(tighter(map({10, 6})), exact));
    ASSERT_TRUE(pocket(tighter(map({10, 6})), {}));
  }
}

TEST(FreeSpace, HasASlotAsALineAndAPocketAsAPoint) {
  const Shape square({{0, 0}, {2, 2}});
  Region room = union_of(box(0, 0, 6, 6), box(6, 0, 12, 3));
  room.add(box(20, 0, 23, 3));
  const Geometry free = free_space(square, Obstacles(), {.clearance = 0.5, .inside = Container(room)});
  EXPECT_EQ(area(free.region), 9);
  EXPECT_THAT(free.lines.points(), ElementsAre(Point{3.5, 0.5}, Point{9.5, 0.5}));
  EXPECT_THAT(free.points, ElementsAre(Point{20.5, 0.5}));

  const Container tight(box(0, 0, 1.9, 9));
  EXPECT_TRUE(free_space(square, Obstacles(), {.inside = tight}).empty());
  EXPECT_EQ(free_space(square, Obstacles(), {.tolerance = 0.11, .inside = tight}).lines.size(), 1);
  EXPECT_TRUE(free_space(square, Obstacles(), {.inside = Container(Region())}).empty());
}

TEST(NearestFree, OfAShapeOfManyPiecesIsOnItsMinkowskiSum) {
  Random random(3);
  const auto blob = [&](double radius, int corners, double roughness) {
    std::vector<Point> ring(corners);
    for (int i = 0; i < corners; ++i) ring[i] = direction(360.0 * i / corners) * (radius - roughness * random.share());
    return Region(ring);
  };
  for (int round = 0; round < 20; ++round) {
    const Region shape = blob(4, 60, 3);
    const Region lake = blob(40, 200, 3);
    const bool inside = round % 2 == 0;
    const Point target = direction(random.between(0, 360)) * random.between(inside ? 39 : 0, inside ? 90 : 39);
    const Region rim = inside ? erosion(lake, shape) : minkowski_sum(lake, rotated(shape, 180));
    double least = infinity;
    for (const Segment edge : edges(rim)) least = std::min(least, distance(closest_point(edge, target), target));
    ObstacleList water;
    FitOptions options;
    if (inside) options.inside = Container(lake);
    if (!inside) water.add(lake);
    const Point found = nearest_free(Shape(shape), Obstacles(water), target, infinity, options).value();
    EXPECT_NEAR(distance(found, target), least, 1e-9) << round;
  }
}

TEST(FreeParts, FollowTheBendsOfAGuide) {
  const Obstacles posts = obstacles_of({.points = {{1, 1}, {3, 1}}});
  const Geometry parts = free_parts(Shape({{0, 0}, {2, 2}}), posts, Lines(Ring{{0, 0}, {8, 0}, {8, 5}}));
  EXPECT_THAT(parts.points, ElementsAre(Point{1, 0}));
  EXPECT_THAT(parts.lines.points(), ElementsAre(Point{3, 0}, Point{8, 0}, Point{8, 5}));
}

TEST(Place, TurnsShapesAndPutsThemInTurn) {
  const std::vector<Shape> bars(3, Shape({{0, 0}, {5, 1}}));
  const FitOptions shaft{.inside = Container(box(0, 0, 2, 5))};
  EXPECT_THAT(place_in_turn(bars, Obstacles(), {Point{}, {0, 90}}, shaft),
              ElementsAre(Placement{{1, 0}, 90}, Placement{{2, 0}, 90}, std::nullopt));
  EXPECT_EQ(place(bars[0], Obstacles(), {Lines(Ring{{0, 0}, {9, 0}}), {30, 0}}), (Placement{{}, 30}));
  EXPECT_THROW((void)place(bars[0], Obstacles(), {Point{}, {}}), Error);
}

TEST(Place, TouchesWhereThereIsRoomHoweverWideTheTolerance) {
  const Obstacles wall = obstacles_of({.region = box(0, -9, 9, 9)});
  EXPECT_EQ(nearest_free(Shape({{0, 0}, {2, 2}}), wall, {8.95, 0}, infinity, {.tolerance = 0.1}), (Point{9, 0}));
}

}  // namespace
}  // namespace elbowroom
