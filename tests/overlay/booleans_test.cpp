#include "elbowroom/booleans.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "elbowroom/error.hpp"
#include "elbowroom/offset.hpp"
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

  // Each edge may bend by the documented 64 rounding steps, and no point further from the edges may change sides.
  Box all = a.bounds();
  all.add(b.bounds());
  const long double bend = 64 * 0x1p-52L * magnitude(all);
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

TEST(Booleans, SurviveHardPairs) {
  const char* wanted = std::getenv("ELBOWROOM_HARD_PAIRS");
  const std::uint64_t count = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 2400;
  for (std::uint64_t seed = 0; seed < count && !HasFailure(); ++seed) check_hard_pair(seed);
}

TEST(Booleans, SurviveHardPairsByTheFallbackAlone) {
  const int rounds = std::exchange(overlay::Noder::most_rounds, 0);
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) check_hard_pair(seed);
  overlay::Noder::most_rounds = rounds;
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

TEST(Booleans, GiveCanonicalRings) {
  EXPECT_EQ(union_of(box(2, 0, 4, 2), Region{{0, 2}, {2, 2}, {2, 0}, {0, 0}}), box(0, 0, 4, 2));
  EXPECT_EQ(intersection(box(0, 0, 3, 3), Region{{1, -2}, {7, 4}, {1, 4}}), box(1, 0, 3, 3));
  EXPECT_TRUE(intersection(box(0, 0, 1, 1), box(1, 0, 2, 1)).empty());
  EXPECT_EQ(union_of({}, {}), Region());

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

}  // namespace
}  // namespace elbowroom
