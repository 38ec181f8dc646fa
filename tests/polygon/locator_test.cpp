#include "elbowroom/locator.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cfloat>
#include <thread>

#include "core/random.hpp"
#include "elbowroom/error.hpp"
#include "support/rational.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

using enum Location;

/// The region's meaning, spelt out with the side of each edge given. Nothing if the point is on an edge.
template <class Side>
std::optional<bool> filled(const Region& region, Point p, Side side) {
  bool any = false;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    bool all = true;
    for (std::uint32_t ring = shell; ring < end; ++ring) {
      const std::span<const Point> points = region.closed_ring(ring);
      int winding = 0;
      for (std::size_t i = 1; i < points.size(); ++i) {  // by an upright ray, where the library's is level
        const Point a = points[i - 1];
        const Point b = points[i];
        if (p.x < std::min(a.x, b.x) || p.x > std::max(a.x, b.x)) continue;
        const int turn = side(a, b, p);
        if (turn == 0 && bounds(Segment{a, b}).contains(p)) return {};
        if (a.x <= p.x && p.x < b.x && turn > 0) ++winding;
        if (b.x <= p.x && p.x < a.x && turn < 0) --winding;
      }
      all = all && (winding != 0) == (ring == shell);
    }
    any = any || all;
  }
  return any;
}

/// For vertices and points at halves from 0 to 6: probes each sector round the point, in arithmetic that is exact
/// there.
Location on_lattice(const Region& region, Point p) {
  const auto side = [](Point a, Point b, Point c) { return (cross(b - a, c - a) > 0) - (cross(b - a, c - a) < 0); };
  if (const auto plain = filled(region, p, side)) return *plain ? inside : outside;
  bool seen[2] = {};
  for (int step = -31; step <= 31; ++step) {  // finer than the least angle between two edges
    for (const Point way : {Point{32, step + 0.25}, Point{step + 0.25, 32}}) {
      for (const double reach : {0x1p-16, -0x1p-16}) seen[filled(region, p + way * reach, side).value_or(false)] = true;
    }
  }
  return seen[0] && seen[1] ? boundary : seen[1] ? inside : outside;
}

template <class Locate>
std::vector<Whereabouts> first_holders(std::span<const Region> regions, std::span<const Point> points, Locate where) {
  std::vector<Whereabouts> answers(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t k = 0; k < regions.size() && answers[i].region < 0; ++k) {
      const Location location = where(regions[k], points[i]);
      if (location != outside) answers[i] = {static_cast<std::int32_t>(k), location};
    }
  }
  return answers;
}

Location one_off(const Region& region, Point p) { return locate(region, p); }

std::vector<Whereabouts> in_a_batch(const Locator& locator, PointView points) {
  const std::vector<std::int32_t> regions = locator.find(points);
  const std::vector<Location> locations = locator.locate(points);
  std::vector<Whereabouts> answers(points.size);
  for (std::size_t i = 0; i < points.size; ++i) answers[i] = {regions[i], locations[i]};
  return answers;
}

/// Without an index, and with indexes from none at all to as deep as they go.
void expect_answers(std::span<const Region> regions, std::span<const Point> points,
                    const std::vector<Whereabouts>& expected) {
  ASSERT_TRUE(first_holders(regions, points, one_off) == expected);
  // This one is refined again and again on the way.
  const Locator growing(regions);
  for (std::size_t i = 0; i < points.size(); ++i) ASSERT_TRUE(growing.whereabouts(points[i]) == expected[i]) << i;
  for (const std::size_t queries : {0, 9, 300, 10'000, 1'000'000}) {
    const Locator locator(regions, {queries, 1'000'000});
    const std::vector<Whereabouts> batch = in_a_batch(locator, points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      ASSERT_TRUE(batch[i] == expected[i] && locator.whereabouts(points[i]) == expected[i])
          << fmt::format("at {} {}, built for {} queries", points[i].x, points[i].y, queries);
    }
  }
}

std::vector<Point> star(Random& random, Point centre, double radius, int corners, double least_share = 0.3) {
  std::vector<Point> ring(corners);
  for (int i = 0; i < corners; ++i) {
    ring[i] = centre + direction(360.0 * i / corners) * (radius * random.between(least_share, 1));
  }
  return ring;
}

/// At and next to vertices, edges, and the round binary numbers where cells meet.
std::vector<Point> hard_points(Random& random, std::span<const Region> regions, int count) {
  const auto nudged = [&](double value) {
    const std::uint32_t way = random.below(3);
    return way == 0 ? value : std::nextafter(value, way == 1 ? -DBL_MAX : DBL_MAX);
  };
  std::vector<Point> points;
  for (int i = 0; i < count; ++i) {
    const Region& region = regions[random.below(regions.size())];
    const std::span<const Point> ring = region.closed_ring(random.below(region.ring_count()));
    const std::size_t edge = random.below(ring.size() - 1);
    const Point a = ring[edge];
    const Point b = ring[edge + 1];
    const double share = i % 4 == 0 ? 0 : random.share();
    Point p = a * (1 - share) + b * share;
    const double reach = std::max({std::abs(a.x / 2 - b.x / 2), std::abs(a.y / 2 - b.y / 2), 0x1p-1060});
    const double cell = std::ldexp(1, std::ilogb(reach) - static_cast<int>(random.below(10)));
    if (i % 4 >= 2) p.x = std::trunc(p.x / cell) * cell;
    if (i % 4 == 2 && a.x != b.x) p.y = a.y + (p.x - a.x) / (b.x - a.x) * (b.y - a.y);
    if (i % 4 == 3) p.y = std::trunc(p.y / cell) * cell;
    if (std::isfinite(p.x) && std::isfinite(p.y)) points.push_back({nudged(p.x), nudged(p.y)});
  }
  return points;
}

TEST(Locate, FollowsTheMeaningOfInvalidRegions) {
  Region halves(Box{{0, 0}, {2, 2}});
  halves.add(Region(Box{{2, 0}, {4, 2}}));
  EXPECT_EQ(locate(halves, {2, 1}), inside);
  EXPECT_EQ(locate(halves, {2, 2}), boundary);

  Region notched(Box{{0, 0}, {4, 4}});
  notched.add_hole(Region(Box{{3, 1}, {6, 2}}).ring(0));
  EXPECT_EQ(locate(notched, {4, 1.5}), outside);
  EXPECT_EQ(locate(notched, {5, 1}), outside);
  EXPECT_EQ(locate(notched, {3, 1.5}), boundary);

  EXPECT_EQ(locate(Region{{0, 0}, {2, 0}, {5, 0}, {2, 0}, {0, 2}}, {4, 0}), outside);
  EXPECT_EQ(locate(Region{{0, 5}, {3, -4}, {-5, 2}, {5, 2}, {-3, -4}}, {0, 0}), inside);
}

TEST(Locate, AgreesWithProbingOnTangledLatticeRings) {
  Random random(1);
  std::vector<Point> points;
  for (int x = -1; x <= 13; ++x) {
    for (int y = -1; y <= 13; ++y) points.push_back({x * 0.5, y * 0.5});
  }
  for (int round = 0; round < 150; ++round) {
    std::vector<Region> regions(1 + random.below(4));
    for (Region& region : regions) {
      for (std::uint32_t rings = random.below(5); rings > 0; --rings) {
        std::vector<Point> ring(1 + random.below(11));
        for (Point& p : ring) p = {1.0 * random.below(7), 1.0 * random.below(7)};
        region.empty() || random.below(2) == 0 ? region.add_polygon(ring) : region.add_hole(ring);
      }
    }
    ASSERT_NO_FATAL_FAILURE(expect_answers(regions, points, first_holders(regions, points, on_lattice))) << round;
  }
}

TEST(Locate, AgreesWithProbingOnOneTangledRing) {
  Random random(2);
  for (int round = 0; round < 1000; ++round) {
    std::vector<Point> ring(1 + random.below(12));
    for (Point& p : ring) p = {1.0 * random.below(7), 1.0 * random.below(7)};
    const Region region(ring);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      for (const Point p : {ring[i], (ring[i] + ring[(i + 1) % ring.size()]) / 2})
        ASSERT_EQ(locate(region, p), on_lattice(region, p)) << round;
    }
  }
}

TEST(Locate, IsExactNextToEdgesAndCellBordersAtEveryScale) {
  const auto exactly = [](const Region& region, Point p) {
    const auto answer = filled(region, p, oracle::orientation);
    return !answer ? boundary : *answer ? inside : outside;
  };
  Random random(2);
  for (const double scale : {1e-316, 1e-303, 1e-297, 1e-160, 1e-9, 1e-3, 1.0, 1e3, 1e9, 1e160, 1e295, 1.7e308}) {
    for (const double offset : {0.0, 0.9, -1e6, 1e12}) {
      if (!std::isfinite(scale * (std::abs(offset) + 1))) continue;
      const Point centre = Point{1, -0.7} * (offset * scale);
      std::vector regions{Region(star(random, centre, scale, 40)), Region(star(random, centre, scale, 9))};
      regions[0].add_hole(star(random, centre, scale / 4, 12));
      const std::vector<Point> points = hard_points(random, regions, 400);
      ASSERT_NO_FATAL_FAILURE(expect_answers(regions, points, first_holders(regions, points, exactly)))
          << scale << ' ' << offset;
    }
  }
}

/// Shapes that call for grids within grids.
std::vector<std::vector<Region>> awkward_scenes(Random& random) {
  std::vector<std::vector<Region>> scenes(8);
  for (int i = 0; i < 300; ++i) {  // overlapping, in clusters within clusters
    const double size = std::ldexp(1, -(i / 30) * 5);
    scenes[0].emplace_back(star(random, Point{random.between(-2, 2), random.between(-2, 2)} * size, size, 12));
  }
  std::ranges::reverse(scenes[0]);
  std::vector<Point> spiked = star(random, {3, 3}, 1, 2000, 0.9);
  scenes[1].emplace_back(spiked).add_polygon(star(random, {-1e200, 1e30}, 1e190, 5));
  spiked[250] = {1e300, 1e299};
  scenes[2].emplace_back(spiked);
  scenes[3].emplace_back(star(random, {0, 0}, 100, 30, 0.8)).add_hole(star(random, {5, 5}, 20, 7));
  for (int i = 0; i < 2000; ++i) {
    scenes[3][0].add_hole(star(random, Point{random.share(), random.share()} * (i % 2 == 0 ? 80 : 3), 0.1, 4));
  }
  std::vector<Point> comb, spiral, tangle;
  for (int i = 0; i < 1500; ++i) {
    comb.push_back(Transform::rotate(33)({i * 0.01, i % 2 * 15.0}));
    spiral.push_back(direction(i * 7) * (i * i * 1e-6));
    if (i < 300) tangle.push_back({1.0 * random.below(33), 1.0 * random.below(33)});
  }
  scenes[4].emplace_back(comb);
  scenes[5].emplace_back(spiral);
  scenes[6] = {Region(tangle), Region(Box{{-1, -1}, {20, 20}}), Region(tangle)};
  for (int i = 0; i < 400; ++i) {  // slanted strips that share edges, overlap and have holes
    const auto strip = [](double left, double right) {
      return std::vector<Point>{{left, 0}, {right, 0}, {right + 512, 512}, {left + 512, 512}};
    };
    if (i % 3 == 0) scenes[7].emplace_back();
    scenes[7].back().add_polygon(strip(i, i + 0.5 * (1 + random.below(4))));
    if (i % 5 == 0) scenes[7].back().add_hole(strip(i + 0.25, i + 0.75));
  }
  return scenes;
}

TEST(Locator, AgreesWithTheOneOffOnAwkwardShapes) {
  Random random(3);
  for (const std::vector<Region>& regions : awkward_scenes(random)) {
    const std::vector<Point> points = hard_points(random, regions, 6000);
    expect_answers(regions, points, first_holders(regions, points, one_off));
  }
}

TEST(Locator, KeepsWithinItsMemoryAndGrowsWithTheQueries) {
  Random random(4);
  for (const std::vector<Region>& regions : awkward_scenes(random)) {
    const std::size_t bare = Locator(regions, {.expected_queries = 0}).bytes();
    EXPECT_LE(Locator(regions, {.expected_queries = 3}).bytes(), bare);
    EXPECT_LT(Locator(regions, {.expected_queries = 1000}).bytes(),
              Locator(regions, {.expected_queries = 1'000'000}).bytes());
    const Locator growing(regions, {.max_bytes = 1'000'000});
    const std::size_t at_first = growing.bytes();
    EXPECT_LE(at_first, 2 * bare);
    for (const Point point : hard_points(random, regions, 20'000)) (void)growing.find(point);
    EXPECT_GT(growing.bytes(), at_first);
    EXPECT_LE(growing.bytes(), 2 * at_first + 1'000'000);
    for (const std::size_t most : {0, 500, 30'000, 1'000'000}) {
      EXPECT_LE(Locator(regions, {SIZE_MAX, most}).bytes(), bare + most);
    }
  }
}

TEST(Locator, GivesTheSameOnEveryTargetAndFromManyThreads) {
  Random random(5);
  const std::vector<Region> regions = awkward_scenes(random)[0];
  const std::vector<Point> points = hard_points(random, regions, 40'001);
  expect_same_everywhere([&] { return in_a_batch(Locator(regions), points); });
  expect_same_everywhere([&] { return first_holders(regions, std::span(points).first(500), one_off); });

  const std::vector<Whereabouts> expected = in_a_batch(Locator(regions), points);
  const Locator locator(regions);
  const auto ask = [&] {
    for (std::size_t i = 0; i < 2000; ++i) EXPECT_TRUE(locator.whereabouts(points[i]) == expected[i]);
    EXPECT_TRUE(in_a_batch(locator, points) == expected);
  };
  std::vector<std::thread> threads(4);
  for (auto& thread : threads) thread = std::thread(ask);
  for (auto& thread : threads) thread.join();
}

TEST(Locator, PutsWhatIsNotFiniteOutside) {
  std::vector<Point> points;
  for (const double bad : {std::nan(""), infinity, -infinity}) {
    points.insert(points.end(), {{bad, 0}, {0, bad}, {bad, bad}, {bad, -bad}});
  }
  for (const double size : {1.0, DBL_MAX}) {
    const std::vector regions{Region(Box{{-size, -size}, {size, size}})};
    expect_same_everywhere([&] { return in_a_batch(Locator(regions), points); });
    expect_answers(regions, points, std::vector<Whereabouts>(points.size()));
  }
}

TEST(Locator, TakesStridedPointsAndEmptyInput) {
  const Region square(Box{{0, 0}, {2, 1}});
  struct Unit {
    double y;
    int health;
    double x;
  };
  const Unit units[] = {{0.5, 0, 1.5}, {1, 0, 2}, {1.5, 0, 0.5}};
  const std::ptrdiff_t stride = sizeof(Unit);
  EXPECT_EQ(locate(square, PointView(&units[0].x, &units[0].y, 3, stride)), (std::vector{inside, boundary, outside}));
  EXPECT_EQ(Locator(square).find({&units[2].x, &units[2].y, 3, -stride}), (std::vector{-1, 0, 0}));

  EXPECT_TRUE(locate(square, std::vector<Point>()).empty());
  EXPECT_EQ(Locator(Region()).find(Point{0, 0}), -1);
  EXPECT_EQ(Locator(std::vector{Region(), square}).find(Point{1, 1}), 1);
  std::int32_t too_few[1];
  EXPECT_THROW(Locator(square).whereabouts(square.points(), too_few, {}), Error);
}

}  // namespace
}  // namespace elbowroom
