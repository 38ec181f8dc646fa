#include "elbowroom/offset.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/transform.hpp"
#include "overlay/results.hpp"

namespace elbowroom {
namespace {

TEST(Offset, HoldsWhatIsWithinTheDistanceAndNothingElse) {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    SCOPED_TRACE(round);
    // A tangle, or a ragged outline whose dents are far narrower than the distance.
    Ring ring(round % 2 == 0 ? 3 + random.below(8) : 300);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      ring[i] = round % 2 == 0 ? Point{random.between(-9, 9), random.between(-9, 9)}
                               : direction(1.2 * i) * random.between(8, 8.5);
      if (round % 3 == 0) ring[i] = {std::round(ring[i].x * 4) / 4, std::round(ring[i].y * 4) / 4};
    }
    const Region region = repair(Region(ring));
    Region there_and_back(ring);
    if (round % 4 < 2) {
      there_and_back = Region([&] {
        Ring both = ring;
        both.insert(both.end(), ring.rbegin(), ring.rend());
        return both;
      }());
    } else {
      ring.push_back(ring.front());
    }
    const double reach = random.between(0.05, 3) * random.between(0.05, 3);
    const Region grown = offset(region, reach);
    const Region shrunk = offset(region, -reach);
    const Region band = offset(Lines(ring), reach);
    for (const Region* result : {&grown, &shrunk, &band}) ASSERT_TRUE(is_sound(*result));
    const double tolerance = reach / 799;
    for (const Point vertex : grown.points()) ASSERT_NEAR(oracle::distance_to_edges(region, vertex), reach, tolerance);
    for (const Point vertex : shrunk.points()) ASSERT_NEAR(oracle::distance_to_edges(region, vertex), reach, tolerance);
    for (const Point vertex : band.points())
      ASSERT_NEAR(oracle::distance_to_edges(there_and_back, vertex), reach, tolerance);
    for (int i = 0; i < 40; ++i) {
      const Point p{random.between(-14, 14), random.between(-14, 14)};
      const double gap = oracle::distance_to_edges(region, p);
      const double to_line = oracle::distance_to_edges(there_and_back, p);
      if (std::abs(gap - reach) < tolerance || std::abs(to_line - reach) < tolerance) continue;
      ASSERT_EQ(oracle::covers(grown, p), gap < reach || oracle::covers(region, p));
      ASSERT_EQ(oracle::covers(shrunk, p), gap > reach && oracle::covers(region, p));
      ASSERT_EQ(oracle::covers(band, p), to_line < reach);
    }
  }
}

TEST(Offset, RoundsTheEndsOfASliver) {
  const Region sliver{{1.1135440566710719e+32, -1.5589616793395008e+32},
                      {1.1135440566710723e+32, -1.5589616793395012e+32},
                      {1.8930248963408223e+32, -2.7043212804868897e+31},
                      {1.2174748352937057e+32, -1.3871577391673928e+32}};
  const double band = 1e31 * length(sliver);
  EXPECT_NEAR(area_of(offset(sliver, 1e31)) - band, 3.14e62, 0.01e62);
}

TEST(Offset, ShrinksPastNothingToNothing) {
  for (const int sides : {3, 4, 7, 200}) {
    Ring ring;
    for (int i = 0; i < sides; ++i) ring.push_back(direction(360.0 * i / sides));
    const double inner_radius = direction(180.0 / sides).x;
    for (const Join join : {Join::round, Join::miter, Join::bevel}) {
      EXPECT_EQ(offset(Region(ring), -0.999 * inner_radius, {.join = join}).polygon_count(), 1U);
      for (const double factor : {1.001, 1.5, 3.0, 100.0})
        EXPECT_TRUE(offset(Region(ring), -factor * inner_radius, {.join = join}).empty());
    }
  }
}

TEST(Offset, DrawsEachJoinAndCap) {
  EXPECT_EQ(offset(box(0, 0, 4, 2), 1, {.join = Join::miter}), box(-1, -1, 5, 3));
  EXPECT_EQ(offset(box(0, 0, 4, 3), -1), box(1, 1, 3, 2));
  EXPECT_EQ(area_of(offset(box(0, 0, 4, 2), 1, {.join = Join::bevel})), 22);
  EXPECT_NEAR(offset(Region{{0, -1}, {100, 0}, {0, 1}}, 1, {.join = Join::miter, .miter_limit = 3}).bounds().max.x, 103,
              1e-12);
  const Lines line(Ring{{0, 0}, {4, 0}});
  EXPECT_EQ(offset(line, 1, {.cap = Cap::flat}), box(0, -1, 4, 1));
  EXPECT_EQ(offset(line, 1, {.cap = Cap::square}), box(-1, -1, 5, 1));
  EXPECT_TRUE(offset(line, -1).empty());
  EXPECT_EQ(offset(Geometry{.points = {{3, 3}}}, 2).vertex_count(), 64U);
  EXPECT_EQ(offset(Geometry{.points = {{3, 3}}}, 2, {.cap = Cap::square}), box(1, 1, 5, 5));
  EXPECT_THROW((void)offset(line, infinity), Error);
  EXPECT_THROW((void)offset(box(0, 0, 1e308, 1), 1e308), Error);
}

TEST(Offset, LeavesNoSpecksOrBumpsWhereVerticesAreNearlyInLineOrInOnePlace) {
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    SCOPED_TRACE(round);
    const Transform place =
        Transform::rotate(random.between(0, 360)).then(Transform::shift(Point{512000.3, 6210000.7} * (round % 2)));
    const auto side = [&](Point from, Point to) {
      Ring points;
      for (int i = 0; i < 6; ++i) {
        points.push_back(place(Segment{from, to}.at(i / 6.0)));
        const Point last = points.back();
        if (round % 4 >= 2) points.push_back({std::nextafter(last.x, random.between(-1e9, 1e9)), last.y});
      }
      return points;
    };
    const Point corners[] = {{1, 1}, {11, 1}, {11, 7}, {1, 7}, {1, 1}};
    Ring ring;
    for (int i = 0; i < 4; ++i) std::ranges::copy(side(corners[i], corners[i + 1]), std::back_inserter(ring));
    const double d = std::array{1e-6, 0.01, 1.0, 2.9}[random.below(4)];
    const auto expect = [](const Region& result, double wanted) {
      EXPECT_EQ(result.ring_count(), 1U);
      EXPECT_NEAR(area(result), wanted, 1e-6);
    };
    expect(offset(Region(ring), d, {.join = Join::miter}), (10 + 2 * d) * (6 + 2 * d));
    expect(offset(Region(ring), d, {.join = Join::bevel}), 60 + 32 * d + 2 * d * d);
    for (const Join join : {Join::round, Join::miter, Join::bevel}) {
      expect(offset(Region(ring), -d, {.join = join}), (10 - 2 * d) * (6 - 2 * d));
      expect(offset(Lines(side({1, 1}, {13, 1})), d, {.join = join, .cap = Cap::flat}), 20 * d);
    }
    if (HasFailure()) return;
  }
}

TEST(Offset, PutsMitersBeyondTheArcAndBevelsWithinIt) {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    SCOPED_TRACE(round);
    Ring ring(round % 2 == 0 ? 3 + random.below(8) : 200);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      ring[i] = round % 2 == 0 ? Point{random.between(-9, 9), random.between(-9, 9)}
                               : direction(1.8 * i) * (7 + 2 * direction(9.0 * i).x + 0.01 * random.share());
    }
    const Region region = repair(Region(ring));
    const double reach = random.between(0.05, 3) * random.between(0.05, 3);
    const bool outward = round % 4 < 2;
    const Region mitred = offset(region, outward ? reach : -reach, {.join = Join::miter, .miter_limit = 2});
    const Region bevelled = offset(region, outward ? reach : -reach, {.join = Join::bevel});
    ASSERT_TRUE(is_sound(mitred));
    ASSERT_TRUE(is_sound(bevelled));
    for (int i = 0; i < 100; ++i) {
      const Point p{random.between(-14, 14), random.between(-14, 14)};
      const double gap = oracle::covers(region, p) == outward ? 0 : oracle::distance_to_edges(region, p) / reach;
      ASSERT_TRUE(gap > 0.998 || oracle::covers(mitred, p) == outward);
      ASSERT_TRUE(gap < 2.3 || oracle::covers(mitred, p) != outward);
      ASSERT_TRUE(gap > 0 || oracle::covers(bevelled, p) == outward);
      ASSERT_TRUE(gap < 1.002 || oracle::covers(bevelled, p) != outward);
    }
  }
}

TEST(Offset, WorksAtEveryScaleAndDistance) {
  const Region ell{{0, 0}, {9, 1}, {8, 4}, {4, 3}, {3, 9}, {-1, 8}};
  for (const Join join : {Join::round, Join::miter, Join::bevel}) {
    for (const double distance : {1.0, -1.0}) {
      for (const double scale : {0x1p-1050, 0x1p-1000, 0x1p-520, 0x1p520, 0x1p1000}) {
        const Region scaled =
            offset(transformed(ell, Transform::scale(scale, scale)), distance * scale, {.join = join});
        ASSERT_EQ(scaled.ring_count(), 1U) << scale;
        Ring back;
        for (const Point p : scaled.ring(0)) back.push_back(p / scale);
        EXPECT_NEAR(area(Region(back)), area(offset(ell, distance, {.join = join})), 1e-4) << scale;
      }
    }
    EXPECT_EQ(offset(ell, 1e-300, {.join = join}).ring_count(), 1U);
    for (const double distance : {1e3, 1e15, 1e17, 1e300}) {
      EXPECT_TRUE(offset(ell, -distance, {.join = join}).empty());
      const Region grown = offset(ell, distance, {.join = join});
      EXPECT_EQ(grown.ring_count(), 1U) << distance;
      EXPECT_TRUE(covers(grown, Region(circle({}, distance / 2, 8)))) << distance;
    }
  }
  EXPECT_NEAR(offset(Lines(Ring{{0, 0}, {5e-324, 5e-324}}), 1).bounds().max.x, 1, 2e-3);
}

TEST(Offset, KeepsItsToleranceWhereItGoesInStages) {
  Random random(3);
  Region posts;
  Ring zigzag;
  for (int i = 0; i < 400; ++i) {
    const Point at{i % 20 + 0.5 * random.share(), std::floor(i / 20.0) + 0.5 * random.share()};
    posts.add_polygon(circle(at, 0.1, 3));
    zigzag.push_back({1.0 * i, i % 2 * 200 + random.share()});
  }
  const Region plate = difference(box(-99, -99, 99, 99), posts);
  const Region band = offset(Lines(zigzag), 15);
  Ring there_and_back = zigzag;
  there_and_back.insert(there_and_back.end(), zigzag.rbegin(), zigzag.rend());
  for (const auto& [result, input, rings] : {std::tuple{offset(posts, 15), posts, 1U},
                                             {offset(plate, -15), plate, 2U},
                                             {band, Region(there_and_back), 1U}}) {
    ASSERT_TRUE(is_sound(result));
    EXPECT_EQ(result.ring_count(), rings);
    for (const Point p : result.points()) ASSERT_NEAR(oracle::distance_to_edges(input, p), 15, 15.0 / 799);
  }
}

TEST(Offset, OfManyPolygonsIsTheUnionOfTheirs) {
  Random random(4);
  Region all;
  for (int i = 0; i < 4900; ++i) {
    const int row = i / 70;
    const Point at{i % 70 * 16.0 + random.below(8), row * 16.0 + random.below(8)};
    all.add(Region(Box{at, at + Point{2.0 + random.below(6), 2.0 + random.below(6)}}));
  }
  for (const double distance : {-1.0, 1.0, 4.0}) {
    Region expected;
    for (std::size_t i = 0; i < all.polygon_count(); ++i) expected.add(Region(bounds(all.ring(i)).grown(distance)));
    const Region result = offset(all, distance, {.join = Join::miter});
    EXPECT_EQ(result, repair(result));
    EXPECT_TRUE(symmetric_difference(result, expected).empty());
  }
}

// Every edge of the notch turns inside out. With a loop for each, there would be 200 million crossings.
TEST(Offset, MitersAFinelyDrawnNotch) {
  const Region plate = difference(box(-9, -9, 9, 0), Region(circle({}, 1, 40000)));
  const Region grown = offset(plate, 2, {.join = Join::miter});
  EXPECT_EQ(grown.ring_count(), 1U);
  EXPECT_NEAR(area(grown), 22 * 13, 0.01);
}

}  // namespace
}  // namespace elbowroom
