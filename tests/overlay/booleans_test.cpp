#include "elbowroom/booleans.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/simplify.hpp"
#include "elbowroom/transform.hpp"
#include "elbowroom/validity.hpp"
#include "overlay/hard_pairs.hpp"
#include "overlay/noder.hpp"
#include "overlay/oracle.hpp"
#include "overlay/plain_pair.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

using Ring = std::vector<Point>;

Region box(double x0, double y0, double x1, double y1) { return Region(Box{{x0, y0}, {x1, y1}}); }
double area_of(const Region& region) { return static_cast<double>(oracle::signed_area(region)); }

testing::AssertionResult is_sound(const Region& result) {
  // The oracle is quadratic.
  if (const auto flaw = find_flaw(result)) return testing::AssertionFailure() << flaw->reason;
  const std::string fault = result.vertex_count() < 300 ? oracle::fault_of(result) : "";
  return fault.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << fault;
}

void check_hard_pair(std::uint64_t seed) {
  SCOPED_TRACE(seed);
  HardPairs pairs(seed);
  const auto [a, b] = pairs.next();
  const Region results[] = {union_of(a, b), intersection(a, b), difference(a, b), symmetric_difference(a, b)};
  for (const Region& result : results) ASSERT_TRUE(is_sound(result));
  const auto& [either, both, only_a, just_one] = results;

  // Each edge may bend by the documented 42 rounding steps, and no point further from the edges may change sides.
  Box all = a.bounds();
  all.add(b.bounds());
  const long double bend = 42 * 0x1p-52L * magnitude(all);
  const long double slack = bend * distance(all.min, all.max) * (a.vertex_count() + b.vertex_count());
  const auto area = oracle::signed_area;
  ASSERT_LE(std::abs(area(either) + area(both) - area(repair(a)) - area(repair(b))), slack);
  ASSERT_LE(std::abs(area(only_a) + area(both) - area(repair(a))), slack);
  ASSERT_LE(std::abs(area(just_one) + area(both) - area(either)), slack);
  const bool measurable = bend > 1e-100 && bend < 1e100;
  for (std::size_t i = 0; i < 12; ++i) {
    Point p = pairs.sample();
    if (i % 2 == 1 && measurable && !either.empty()) {
      p = either.points()[(seed + 7 * i) % either.points().size()] +
          unit(p - pairs.sample()) * static_cast<double>(2 * bend);
      if (std::min(oracle::distance_to_edges(a, p), oracle::distance_to_edges(b, p)) <= bend) continue;
    }
    const bool in_a = oracle::covers(a, p);
    const bool in_b = oracle::covers(b, p);
    ASSERT_EQ(oracle::covers(either, p), in_a || in_b);
    ASSERT_EQ(oracle::covers(both, p), in_a && in_b);
    ASSERT_EQ(oracle::covers(only_a, p), in_a && !in_b);
    ASSERT_EQ(oracle::covers(just_one, p), in_a != in_b);
  }
}

std::uint64_t hard_pair_count() {
  const char* wanted = std::getenv("ELBOWROOM_HARD_PAIRS");
  return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 2400;
}

TEST(Booleans, SurviveHardPairs) {
  for (std::uint64_t seed = 0; seed < hard_pair_count() && !HasFailure(); ++seed) check_hard_pair(seed);
}

TEST(Booleans, SettleAtExtremeScalesWithoutBreedingVertices) {
  for (const std::uint64_t seed : {5407, 6847, 7855}) {
    check_hard_pair(seed);
    EXPECT_LT(HardPairs(seed).next().first.vertex_count(), 500U);
  }
}

TEST(Booleans, SurviveHardPairsByTheFallbackAlone) {
  const int rounds = std::exchange(overlay::Noder::most_rounds, 0);
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) check_hard_pair(seed);
  overlay::Noder::most_rounds = rounds;
}

/// How far the vertices of `result` are from the edges of `input`, at most, in rounding steps.
double bend_of(const Region& result, const Region& input) {
  long double worst = 0;
  for (const Point p : result.points()) {
    long double least = infinity;
    oracle::for_each_edge(input, [&](Segment edge, auto, auto) {
      const auto from = [&](Point q) { return std::pair{q.x - 0.0L - edge.from.x, q.y - 0.0L - edge.from.y}; };
      const auto [x, y] = from(edge.to);
      const auto [px, py] = from(p);
      const long double share = x == 0 && y == 0 ? 0 : std::clamp((px * x + py * y) / (x * x + y * y), 0.0L, 1.0L);
      least = std::min(least, (px - share * x) * (px - share * x) + (py - share * y) * (py - share * y));
    });
    worst = std::max(worst, least);
  }
  return static_cast<double>(std::sqrt(worst) / magnitude(input.bounds()) * 0x1p52L);
}

TEST(Booleans, BendEdgesFarLessThanTheyMay) {
  std::vector<double> bends;
  for (std::uint64_t seed = 0; seed < hard_pair_count(); ++seed) {
    auto [a, b] = HardPairs(seed).next();
    const Region result = symmetric_difference(a, b);
    a.add(b);
    if (!result.empty()) bends.push_back(bend_of(result, a));
  }
  std::ranges::sort(bends);
  std::printf("bends in rounding steps: median %.2f, worst %.2f\n", bends[bends.size() / 2], bends.back());
  EXPECT_LT(bends[bends.size() / 2], 1);
  EXPECT_LT(bends.back(), 42);
}

TEST(Booleans, TakeLinesAndPointsToo) {
  const Geometry square{.region = box(0, 0, 4, 4)};
  const Geometry mixed = from_wkt("LINESTRING (-2 1, 6 1) LINESTRING (4 4, 5 5) MULTIPOINT (2 2, 9 9, 9 9, 5 1)");
  EXPECT_EQ(intersection(mixed, square), from_wkt("MULTIPOINT (4 4, 2 2) LINESTRING (0 1, 4 1)"));
  Geometry outside = from_wkt("POINT (9 9) MULTILINESTRING ((-2 1, 0 1), (4 1, 6 1), (4 4, 5 5))");
  EXPECT_EQ(difference(mixed, square), outside);
  EXPECT_EQ(difference(square, mixed), square);
  outside.region = square.region;
  EXPECT_EQ(union_of(square, mixed), outside);
  EXPECT_EQ(intersection(from_wkt("LINESTRING (0 0, 2 2)"), from_wkt("LINESTRING (0 2, 2 0)")),
            from_wkt("POINT (1 1)"));
  EXPECT_EQ(union_of(from_wkt("LINESTRING (1 1, 1 1)"), {}), from_wkt("POINT (1 1)"));
}

TEST(Booleans, TakeAShortCutToJustWhatTheEngineGives) {
  using overlay::Operation;
  Random random(1);
  const auto star = [&] {
    const double way = random.below(2) == 0 ? 360 : -360;
    const Point centre{random.share(), random.share()};
    Ring ring(3 + random.below(16));
    for (std::size_t i = 0; i < ring.size(); ++i)
      ring[i] = centre + direction(way * i / ring.size()) * random.between(0.2, 2);
    return Region(ring);
  };
  int taken = 0;
  for (std::uint64_t seed = 0; seed < 8000; ++seed) {
    const auto [a, b] = seed % 16 < 7 ? HardPairs(seed).next() : std::pair{star(), star()};
    for (const Operation operation :
         {Operation::unite, Operation::intersect, Operation::subtract, Operation::exclude}) {
      const std::optional<Region> result = overlay::combine_plain_pair(a, b, operation);
      if (!result) continue;
      overlay::Overlay job;
      job.add(a, 0);
      job.add(b, 1);
      job.arrange();
      ASSERT_EQ(*result, job.result(operation)) << seed;
      ++taken;
    }
  }
  EXPECT_GT(taken, 15000);
}

TEST(Booleans, FindTheCrossingsOfASlantedComb) {
  constexpr int teeth = 3000;
  Ring comb{{0, -1}};
  for (int tooth = 0; tooth < teeth; ++tooth) {
    comb.insert(comb.end(), {{2.0 * tooth, 5000}, {2.0 * tooth + 1, 5000}, {2.0 * tooth + 1, 0}, {2.0 * tooth + 2, 0}});
  }
  comb.push_back({2.0 * teeth, -1});
  const Region crossed = intersection(rotated(Region(comb), 40), rotated(box(-1, 100, 2 * teeth, 102), 40));
  EXPECT_EQ(crossed.polygon_count(), teeth);
  EXPECT_NEAR(area_of(crossed), 2 * teeth, 1e-6);
}

TEST(Booleans, GiveCanonicalRings) {
  EXPECT_EQ(union_of(box(2, 0, 4, 2), Region{{0, 2}, {2, 2}, {2, 0}, {0, 0}}), box(0, 0, 4, 2));
  EXPECT_EQ(intersection(box(0, 0, 3, 3), Region{{1, -2}, {7, 4}, {1, 4}}), box(1, 0, 3, 3));
  EXPECT_TRUE(intersection(box(0, 0, 1, 1), box(1, 0, 2, 1)).empty());
  EXPECT_EQ(union_of(Region(), Region()), Region());

  Region pierced = box(0, 0, 10, 8);
  pierced.add_hole(Ring{{2, 5}, {7, 5}, {4, 0}});
  EXPECT_EQ(difference(box(0, 0, 10, 8), Region{{4, 0}, {7, 5}, {2, 5}}), pierced);
}

TEST(Booleans, KeepThePrecisionOfASmallShapeBesideAHugeOne) {
  const Region half_plane{{-1e12, -1e12}, {1e12, -1e12}, {1e12, 1e12}};
  EXPECT_NEAR(area_of(intersection(half_plane, box(0.1, 0.3, 0.7, 0.9))), 0.08, 1e-15);
}

TEST(Booleans, GiveInvalidInputItsStatedMeaning) {
  EXPECT_EQ(area_of(repair(Region{{0, 0}, {2, 2}, {2, 0}, {0, 2}})), 2);
  Region region = box(0, 0, 4, 4);
  region.add_hole(box(3, 0, 6, 4).ring(0));
  region.add_hole(box(2, 0, 5, 4).ring(0));
  region.add(box(5, 0, 6, 4));
  EXPECT_EQ(repair(region), union_of(box(0, 0, 2, 4), box(5, 0, 6, 4)));
}

TEST(Booleans, FillByEachRule) {
  Region rings = box(0, 0, 2, 1);
  rings.add(box(1, 0, 3, 1));
  rings.add_polygon(Ring{{5, 0}, {5, 4}, {6, 4}, {6, 0}});
  EXPECT_EQ(area_of(fill(rings, FillRule::even_odd)), 6);
  EXPECT_EQ(area_of(fill(rings, FillRule::non_zero)), 7);
  EXPECT_EQ(area_of(fill(rings, FillRule::positive)), 3);
}

TEST(Booleans, ClipLinesInOrder) {
  const Lines line(Ring{{6, 2}, {2, 2}, {2, 4}, {-2, 4}});
  Lines outside(Ring{{6, 2}, {4, 2}});
  outside.add(Ring{{0, 4}, {-2, 4}});
  EXPECT_EQ(intersection(line, box(0, 0, 4, 4)), Lines(Ring{{4, 2}, {2, 2}, {2, 4}, {0, 4}}));
  EXPECT_EQ(difference(line, box(0, 0, 4, 4)), outside);
}

/// Tiles that share their edges, loose tangles, or a deep pile of them.
std::vector<Region> many(int kind, Random& random) {
  std::vector<Region> regions;
  const Transform place = Transform::rotate(random.between(0, 90));
  for (int i = 0; i < 900; ++i) {
    const Point at{std::floor(i / 30.0), 1.0 * (i % 30)};
    Ring ring{at, at + Point{1, 0}, at + Point{1, 1}, at + Point{0, 1}};
    if (kind > 0 || random.below(20) == 0) {
      for (Point& p : ring) p = at + Point{random.share(), random.share()} * (kind == 2 ? 9 : 1.3);
    }
    if (random.below(2) == 0) std::ranges::reverse(ring);
    for (Point& p : ring) p = place(p);
    if (random.below(10) != 0) regions.emplace_back(ring);
  }
  return regions;
}

TEST(UnionAll, CoversWhatAnyPartCovers) {
  Random random(1);
  for (int round = 0; round < 9; ++round) {
    const std::vector<Region> regions = many(round % 3, random);
    const Region result = union_all(regions);
    ASSERT_TRUE(is_sound(result));
    for (int i = 0; i < 500; ++i) {
      const Point p{random.between(-30, 30), random.between(0, 45)};
      ASSERT_EQ(oracle::covers(result, p),
                std::ranges::any_of(regions, [&](const Region& part) { return oracle::covers(part, p); }));
    }
    if (round < 3) expect_same_everywhere([&] { return union_all(regions); });
  }
}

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

Ring circle(Point centre, double radius, int sides) {
  Ring ring;
  for (int i = 0; i < sides; ++i) ring.push_back(centre + direction(360.0 * i / sides) * radius);
  return ring;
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

// Every edge of the notch turns inside out. With a loop for each, there would be 200 million crossings.
TEST(Offset, MitersAFinelyDrawnNotch) {
  const Region plate = difference(box(-9, -9, 9, 0), Region(circle({}, 1, 40000)));
  const Region grown = offset(plate, 2, {.join = Join::miter});
  EXPECT_EQ(grown.ring_count(), 1U);
  EXPECT_NEAR(area(grown), 22 * 13, 0.01);
}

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
