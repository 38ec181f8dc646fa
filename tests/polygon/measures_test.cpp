#include "elbowroom/measures.hpp"
#include "elbowroom/rays.hpp"

#include <gtest/gtest.h>

#include <list>

#include "elbowroom/convex_hull.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/transform.hpp"
#include "polygon/extent.hpp"
#include "polygon/samples.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

using oracle::Integer;
using namespace samples;

std::vector<Point> star(Random& random, int count, Point centre = {}, double size = 1) {
  std::vector<Point> ring(count);
  for (int i = 0; i < count; ++i) ring[i] = centre + direction(360.0 * i / count + 7) * (size * random.between(0.5, 1));
  return ring;
}

Region holed_square() {
  Region region(Box{{0, 0}, {10, 6}});
  region.add_hole(Region(Box{{6, 1}, {9, 5}}).ring(0));
  return region;
}

double distance_to_rings(const Region& region, Point point) {
  double least = infinity;
  for (const Segment edge : edges(region)) least = std::min(least, distance(point, closest_point(edge, point)));
  return least;
}

TEST(OwnPoints, MakeARegionInOneLine) {
  struct Vertex {
    float y, x, z;
  };
  struct Pixel {
    int across, up;
    [[nodiscard]] int x() const { return across; }
    [[nodiscard]] int y() const { return up; }
  };
  const Region expected{{0, 0}, {4, 0}, {0, 3}};
  const std::vector<Vertex> vertices{{0, 0, 1}, {0, 4, 1}, {3, 0, 1}};
  const double table[][2] = {{0, 0}, {4, 0}, {0, 3}};
  EXPECT_EQ(Region(vertices), expected);
  EXPECT_EQ(Region(table), expected);
  EXPECT_EQ(Region(std::list<Pixel>{{0, 0}, {4, 0}, {0, 3}}), expected);
  EXPECT_EQ(Region(std::vector<std::pair<int, double>>{{0, 0}, {4, 0}, {0, 3}}), expected);
  EXPECT_EQ(Region(to_points(vertices, [](Vertex v) { return Point{v.x * v.z, v.y}; })), expected);
  EXPECT_EQ(length(Lines(vertices)), 9);
}

TEST(Edges, StayWithinEachPath) {
  Lines lines;
  for (const auto& line :
       std::vector<std::vector<Point>>{{{9, 9}}, {{0, 0}, {1, 0}}, {{8, 8}}, {{2, 0}, {3, 0}}, {{7, 7}}})
    lines.add(line);
  const auto range = edges(lines);
  static_assert(std::forward_iterator<decltype(range.begin())>);
  EXPECT_EQ(std::vector(range.begin(), range.end()), (std::vector<Segment>{{{0, 0}, {1, 0}}, {{2, 0}, {3, 0}}}));
  const Region region = holed_square();
  EXPECT_EQ(std::ranges::distance(edges(region)), 8);
  EXPECT_EQ(std::ranges::distance(corners(region.closed_ring(0))), 4);
  const Corner first = *corners(region.ring(0)).begin();
  EXPECT_EQ((std::array{first.before, first.at, first.after}), (std::array<Point, 3>{{{0, 6}, {0, 0}, {10, 0}}}));
}

TEST(Transforms, KeepWhatTheyShould) {
  const Region region = holed_square();
  EXPECT_EQ(rotated(Point{3, 1}, 90, {1, 1}), (Point{1, 3}));
  EXPECT_EQ(reflected(Point{3, 1}, {{0, 1}, {2, 3}}), (Point{0, 4}));
  EXPECT_EQ(area(scaled(region, 3, {5, 5})), 9 * 48);
  EXPECT_EQ(shifted(region, {1, 2}).bounds(), (Box{{1, 2}, {11, 8}}));
  EXPECT_EQ(orientation(reflected(region, {{0, 0}, {1, 3}}).ring(0)), 1);
  EXPECT_EQ(to_polar({0, 5}, {3, 5}).degrees, 180);
  EXPECT_EQ(from_polar({2, 270}, {1, 1}), (Point{1, -1}));
  EXPECT_THROW((void)scaled(region, 1e308), Error);
  EXPECT_THROW((void)reflected(region, {{1, 1}, {1, 1}}), Error);
  Random random(1);
  for (int round = 0; round < 1000; ++round) {
    const Point point = anywhere(random) * 0.1;
    const Point pivot = anywhere(random) * 1000;
    ASSERT_EQ(rotated(pivot, 33, pivot), pivot);
    ASSERT_EQ(rotated(point, 360, pivot), point);
    ASSERT_EQ(rotated(point, 90, {pivot.x, pivot.x}).y, point.x);
  }
}

TEST(Measures, SubtractHolesAndFallBackToLowerDimensions) {
  const Region region = holed_square();
  EXPECT_EQ(area(region), 48);
  EXPECT_EQ(length(region), 46);
  EXPECT_EQ(centroid(region), (Point{4.375, 3}));
  EXPECT_EQ(centroid(Region{{0, 0}, {1, 0}, {4, 0}}, as_given), (Point{2, 0}));
  EXPECT_EQ(centroid(Geometry{{{50, 50}}, Lines(std::vector<Point>{{0, 0}, {6, 0}, {6, 2}})}), (Point{3.75, 0.25}));
  EXPECT_EQ(centroid(Geometry{{{0, 0}, {0, 0}, {0, 0}, {4, 8}}}), (Point{1, 2}));
  EXPECT_EQ(centroid(Region()), std::nullopt);
  EXPECT_EQ(area(Region()), 0);
}

TEST(Measures, TakeAnInvalidRegionAsItIsMeant) {
  const Region bow_tie{{0, 0}, {2, 2}, {2, 0}, {0, 2}};
  EXPECT_EQ(area(bow_tie), 2);
  EXPECT_EQ(area(bow_tie, as_given), 0);
  Region overlapping(Box{{0, 0}, {4, 4}});
  overlapping.add(Region(Box{{1, 0}, {6, 4}}));
  EXPECT_EQ(area(overlapping), 24);
  EXPECT_EQ(length(overlapping), 20);
  EXPECT_EQ(centroid(overlapping), (Point{3, 2}));
  EXPECT_EQ(all_hits({{-1, 1}, {1, 0}}, overlapping).size(), 2);
  EXPECT_NEAR(pole_of_inaccessibility(overlapping).value_or(Pole{}).distance, 2, 0.01);
}

void expect_exact_measures(const std::vector<Point>& ring) {
  Integer twice_area, moment_x, moment_y;
  for (const Corner corner : corners(ring)) {
    const Whole a = Whole::of(corner.at);
    const Whole b = Whole::of(corner.after);
    twice_area += cross(a, b);
    moment_x += (a.x + b.x) * cross(a, b);
    moment_y += (a.y + b.y) * cross(a, b);
  }
  ASSERT_EQ(orientation(ring), twice_area.sign());
  const Region region(ring);
  const double expected = as_double(twice_area, 2, 2);
  if (std::isfinite(expected)) {
    EXPECT_NEAR(signed_area(ring), expected, 1e-13 * std::abs(expected) + 1e-323);
    EXPECT_NEAR(area(region), std::abs(expected), 1e-13 * std::abs(expected) + 1e-323);
  }
  if (twice_area == 0) return;
  const Point centre{as_double(moment_x, 3 * twice_area, 1), as_double(moment_y, 3 * twice_area, 1)};
  EXPECT_LE(distance(centroid(region).value_or(Point{infinity}), centre), 2e-15 * magnitude(region.bounds()) + 2e-323);
}

TEST(Measures, AgreeWithExactArithmeticAtEveryScale) {
  Random random(2);
  for (const double scale : scales) {
    for (int count = 3; count < 28; ++count) {
      SCOPED_TRACE(testing::Message() << count << " vertices at " << scale);
      expect_exact_measures(star(random, count, anywhere(random) * scale * (count % 2 == 0 ? 1e7 : 1), scale));
      const Segment edge{anywhere(random) * scale, anywhere(random) * scale};
      expect_exact_measures({edge.from, edge.to, nudged(edge.at(random.share()), random)});
    }
  }
}

TEST(Measures, HaveTheSameBitsOnEveryTarget) {
  expect_same_everywhere([] {
    Random random(3);
    std::vector<std::tuple<double, double, std::optional<Point>>> results;
    for (int count = 3; count < 200; ++count) {
      const Region region(star(random, count));
      results.emplace_back(area(region), length(region), centroid(region));
    }
    return results;
  });
}

TEST(Convexity, IsExact) {
  EXPECT_TRUE(is_convex(Region{{0, 0}, {0, 5}, {4, 7}, {4, 7}, {8, 5}, {8, 0}, {3, 0}}));
  EXPECT_FALSE(is_convex(Region{{10, 0}, {-8, 6}, {3, -9}, {3, 9}, {-8, -6}}));
  EXPECT_FALSE(is_convex(Region{{0, 0}, {5, 5e-324}, {10, 0}, {5, 5}}));
  EXPECT_FALSE(is_convex(holed_square()));
}

TEST(InteriorPoint, IsInsideTangledRegionsAtEveryScale) {
  Random random(4);
  for (const double scale : scales) {
    for (int round = 0; round < 30; ++round) {
      std::vector<Point> shell(7);
      std::ranges::generate(shell, [&] { return anywhere(random) * scale; });
      Region region(shell);
      region.add_hole(star(random, 5, {}, scale / 4));
      const std::optional<Point> point = interior_point(region);
      ASSERT_TRUE(point && locate(region, *point) == Location::inside) << scale;
    }
  }
  Region cut(Box{{0, 0}, {10, 10}});
  cut.add_hole(Region(Box{{-1, 1}, {11, 11}}).ring(0));
  EXPECT_EQ(interior_point(cut), (Point{5, 0.5}));
  EXPECT_EQ(interior_point(Region{{0, 0}, {1, 1}, {3, 3}}), std::nullopt);
}

Pole pole_of(const Region& region, double precision) {
  return pole_of_inaccessibility(region, precision).value_or(Pole{});
}

TEST(Extent, OfALongRingIsFoundWhereverItStarts) {
  for (const std::size_t count : {20, 256, 257, 1025, 1500}) {
    // A kite, whose corners are on the sides of its box, with vertices all along one edge.
    std::vector<Point> ring{{2048, 4096}, {0, 2048}};
    while (ring.size() + 2 < count) ring.push_back(ring.back() + Point{1, -1});
    ring.insert(ring.end(), {{2048, 0}, {4096, 2048}});
    Box box;
    const unsigned sides = bound_ring(std::array{ring[0], ring[1], ring[count - 2], ring[count - 1]}, box);
    ASSERT_EQ(sides, 15U);
    for (std::size_t start = 0; start < count; ++start, std::ranges::rotate(ring, ring.begin() + 1)) {
      ASSERT_EQ(bound_ring(ring, box), sides);
      ASSERT_EQ(box, bounds(ring));
      std::vector<Point> spoilt = ring;
      spoilt[start].y = start % 3 == 0 ? infinity : std::nan("");
      ASSERT_THROW(Region{spoilt}, Error);
    }
  }
}

TEST(Pole, FindsTheIncircleAtEveryScale) {
  for (const double scale : scales) {
    const Pole pole = pole_of(scaled(Region{{100, 100}, {104, 100}, {100, 103}}, scale), 1e-9);
    EXPECT_NEAR(pole.distance / scale, 1, 1e-8);
    EXPECT_LT(distance(pole.point / scale, {101, 101}), 1e-7);
  }
  const Pole corridor = pole_of(rotated(Region(Box{{0, 0}, {1000, 2}}), 30), 1e-9);
  EXPECT_NEAR(corridor.distance, 1, 1e-8);
  EXPECT_NEAR(corridor.limit, 1, 1e-8);
  const Pole hair = pole_of(Region{{0, 0}, {1, 1}, {1, 1 + 1e-12}, {0, 1e-12}}, 1e-9);
  EXPECT_GT(hair.distance, 3e-13);
}

TEST(Pole, IsBeatenByNoSample) {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    Region region(star(random, round % 3 == 0 ? 300 : 40));
    region.add_hole(star(random, 6, anywhere(random) * 0.1, 0.3));
    const Pole pole = pole_of(region, 1e-4);
    ASSERT_EQ(locate(region, pole.point), Location::inside);
    ASSERT_NEAR(pole.distance, distance_to_rings(region, pole.point), 1e-14);
    ASSERT_LE(pole.limit, pole.distance * (1 + 1e-4));
    for (int sample = 0; sample < 3000; ++sample) {
      const Point point = anywhere(random);
      ASSERT_TRUE(locate(region, point) != Location::inside || distance_to_rings(region, point) <= pole.limit);
    }
  }
}

TEST(Pole, IsInsideWhereTheCentresOfCellsAreRounded) {
  // A chevron a few rounding steps thick. The steps double in size across it.
  std::vector<Point> ring{{-627, -1422}, {1784, 988}, {4196, -1422}, {4196, -1403}, {1784, 1008}, {-627, -1403}};
  for (Point& point : ring) point = point * 0x1p-23 + Point{0x1p30, 0x1p30};
  const Region chevron(ring);
  EXPECT_EQ(locate(chevron, pole_of(chevron, 1e-2).point), Location::inside);
}

TEST(Pole, MeetsItsPrecisionAlongACurvedCorridor) {
  std::vector<Point> outer, inner;
  for (int step = 0; step < 1440; ++step) {
    outer.push_back(direction(step / 4.0) * 11);
    inner.push_back(direction(step / 4.0) * 9 + Point{0.01, 0});
  }
  Region corridor(outer);
  corridor.add_hole(inner);
  const Pole pole = pole_of(corridor, 1e-4);
  EXPECT_NEAR(pole.distance, 1.005, 2e-4);
  EXPECT_NEAR(pole.distance, distance_to_rings(corridor, pole.point), 1e-13);
  EXPECT_LE(pole.limit, pole.distance * (1 + 1e-4));
}

TEST(SmallestRectangle, IsAsSmallAsAnyAlongTwoPoints) {
  Random random(6);
  for (int round = 0; round < 200; ++round) {
    std::vector<Point> points(2 + round % 20);
    std::ranges::generate(points, [&] { return round % 3 == 0 ? on_grid(random, 5) : anywhere(random); });
    double least = infinity;
    for (const Point a : points) {
      for (const Point b : points) {
        const Box box = bounds(rotated(Lines(points), -angle_of(b - a)));
        least = std::min(least, box.width() * box.height());
      }
    }
    const double scale = scales[1 + round % 10];
    const Geometry moved = scaled(Geometry{points}, scale);
    const Region rectangle =
        scaled(Region(smallest_rectangle(moved.points).value_or(std::array<Point, 4>{})), 1 / scale);
    ASSERT_NEAR(signed_area(rectangle.ring(0)), least, 1e-12);
    for (const Point point : points) {
      ASSERT_TRUE(locate(rectangle, point) == Location::inside || distance_to_rings(rectangle, point) < 1e-13);
    }
  }
}

}  // namespace
}  // namespace elbowroom
