#include "elbowroom/simplify.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/relations.hpp"
#include "overlay/hard_pairs.hpp"
#include "overlay/results.hpp"

namespace elbowroom {
namespace {

void expect_within(const Region& one, const Region& other, double tolerance) {
  oracle::for_each_edge(one, [&](Segment edge, auto, auto) {
    for (const double share : {0.0, 0.3, 0.5}) ASSERT_LE(oracle::distance_to_edges(other, edge.at(share)), tolerance);
  });
}

TEST(Simplify, StaysValidAndWithinTheTolerance) {
  Random random(1);
  std::size_t before = 0;
  std::size_t after = 0;
  for (std::uint64_t seed = 0; seed < hard_pair_count() / 2 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto [a, b] = HardPairs(seed).next();
    Region region = symmetric_difference(a, b);
    if (seed % 7 == 0) {  // a ragged coast among islands and lakes
      Ring coast = circle({}, 1, 150);
      for (Point& p : coast) p = p * random.between(4, 5);
      Region dots;
      for (int i = 0; i < 20; ++i) dots.add_polygon(circle(direction(18 * i) * random.between(3, 6), 0.2, 9));
      region = symmetric_difference(Region(coast), dots);
    }
    if (region.empty()) continue;
    const double size = magnitude(region.bounds());
    const double tolerance = region.bounds().width() * random.share() * random.share() * random.share();
    for (const bool grow_only : {false, true}) {
      const Region result = simplify(region, tolerance, {.grow_only = grow_only});
      ASSERT_TRUE(is_sound(result));
      ASSERT_EQ(result.polygon_count(), region.polygon_count());
      ASSERT_EQ(result.ring_count(), region.ring_count());
      ASSERT_TRUE(!grow_only || covers(result, region));
      if (size < 1e-100 || size > 1e100) continue;
      expect_within(result, region, tolerance + 1e-14 * size);
      expect_within(region, result, tolerance + 1e-14 * size);
      before += region.vertex_count();
      after += result.vertex_count();
    }
  }
  EXPECT_LT(after, 0.8 * before);
}

TEST(Simplify, GrowsConvexCurvesAndLeavesPlainShapesAlone) {
  const Region disc(circle({512000.3, 6210000.7}, 1, 1000));
  const Region grown = simplify(disc, 0.01, {.grow_only = true});
  EXPECT_TRUE(covers(grown, disc));
  EXPECT_LE(grown.vertex_count(), 64U);
  EXPECT_EQ(simplify(disc, 0.01).vertex_count(), 32U);
  EXPECT_EQ(simplify(disc, infinity).vertex_count(), 3U);
  EXPECT_EQ(simplify(box(0, 0, 4, 4), 1, {.grow_only = true}), box(0, 0, 4, 4));
  EXPECT_EQ(simplify(Region{{0, 0}, {2, 0}, {4, 0}, {4, 4}, {0, 4}}, 0), box(0, 0, 4, 4));
  EXPECT_THROW((void)simplify(disc, -1), Error);
}

TEST(Simplify, StraightensSlantedLinesSideBySideUnlessAPointIsInTheWay) {
  Geometry bent, straight;
  for (int i = 0; i < 20000; ++i) {
    const Ring line{{1.0 * i, 0}, {i + 20000.5, 20000}, {i + 40000.0, 40000}};
    const bool is_blocked = i % 100 == 0;
    bent.lines.add(line);
    straight.lines.add(is_blocked ? line : Ring{line[0], line[2]});
    if (is_blocked) bent.points.push_back({i + 20000.25, 20000});
  }
  EXPECT_TRUE(simplify(bent, 1).lines == straight.lines);
}

TEST(Simplify, KeepsLinesOnTheirSideOfThings) {
  EXPECT_EQ(simplify(from_wkt("LINESTRING (0 0, 5 1, 10 0)"), 2), from_wkt("LINESTRING (0 0, 10 0)"));
  for (const std::string other : {"POINT (5 0.5)", "LINESTRING (5 0.5, 5 -3)", "LINESTRING (5 1, 5 9)"}) {
    const Geometry both = from_wkt("LINESTRING (0 0, 5 1, 10 0) " + other);
    EXPECT_EQ(simplify(both, 2), both);
  }
  Ring zigzag;
  for (int i = 0; i < 200000; ++i) zigzag.push_back({1.0 * i, 3.0 * (i % 2)});
  EXPECT_EQ(simplify(Lines(zigzag), 0.1), Lines(zigzag));
}

}  // namespace
}  // namespace elbowroom
