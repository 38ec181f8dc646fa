#include "elbowroom/booleans.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/transform.hpp"
#include "overlay/box_pair.hpp"
#include "overlay/hard_pairs.hpp"
#include "overlay/noder.hpp"
#include "overlay/plain_pair.hpp"
#include "overlay/results.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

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

TEST(Booleans, CutTheTipOffASpikeThatIsThinnerThereThanARoundingStep) {
  const Region spike{{0, 0}, {1, 1}, {0, 1e-6}};
  const Region wall = box(1 - 1e-12, -5, 7, 5);
  Region both = spike;
  both.add(wall);
  for (const Region& result : {union_of(spike, wall), symmetric_difference(spike, wall), repair(both)}) {
    EXPECT_TRUE(is_sound(result));
    EXPECT_NEAR(area_of(result), 60 + 5e-7, 1e-10);
  }
  EXPECT_NEAR(area_of(difference(spike, wall)), 5e-7, 1e-15);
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

TEST(Booleans, SurviveHardPairsByPartitionAndByRoundsOfFewEdges) {
  overlay::PairFinder::always_partition = true;
  const std::size_t edges = std::exchange(overlay::Noder::edges_for_a_suspect, 1);
  for (std::uint64_t seed = 0; seed < hard_pair_count() / 4 && !HasFailure(); ++seed) check_hard_pair(seed);
  overlay::Noder::edges_for_a_suspect = edges;
  overlay::PairFinder::always_partition = false;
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

TEST(Booleans, OfTwoRectanglesAreWhatTheEngineGives) {
  Random random(1);
  const auto rectangle = [&](double scale) {
    const auto line = [&] { return scale * (random.below(5) - 2.0); };
    const Point a{line(), line()};
    const Point b{line(), line()};
    Ring ring{a, {b.x, a.y}, b, {a.x, b.y}};
    if (random.below(2) == 0) std::ranges::reverse(ring);
    if (random.below(8) == 0) ring[random.below(4)].y = line();
    return Region(ring);
  };
  int taken = 0;
  for (int round = 0; round < 60000; ++round) {
    const double scale = std::array{0.1, -1.0, 1e-320, 8e307}[random.below(4)];
    const Region a = rectangle(scale);
    const Region b = rectangle(scale);
    const auto operation = static_cast<overlay::Operation>(std::array{14, 8, 2, 6}[random.below(4)]);
    const std::optional<Region> result = overlay::combine_box_pair(a, b, operation);
    if (!result) continue;
    overlay::Overlay job;
    job.add(a, 0);
    job.add(b, 1);
    job.arrange();
    ASSERT_EQ(*result, job.result(operation)) << round;
    ++taken;
  }
  EXPECT_GT(taken, 10000);
}

/// Scribbles and stars of many sizes, as shells and holes, which cross, nest or lie apart.
Region tangle(Random& random) {
  Region region;
  for (std::uint32_t count = 1 + random.below(5); count > 0; --count) {
    const Point centre = Point{random.share(), random.share()} * (random.below(2) == 0 ? 0.3 : 5);
    const double radius = std::ldexp(4.0, -static_cast<int>(random.below(5)));
    const double turns = (random.below(2) == 0 ? 1.0 : -1.0) * (random.below(3) == 0 ? 1 + random.below(7) : 1);
    Ring ring(3 + random.below(20));
    for (std::size_t i = 0; i < ring.size(); ++i)
      ring[i] = centre + direction(360 * turns * i / ring.size()) * radius * random.between(0.5, 1);
    if (random.below(4) == 0) ring = to_points(Region(bounds(ring)).ring(0));
    std::rotate(ring.begin(), ring.begin() + random.below(ring.size()), ring.end());
    region.empty() || random.below(2) == 0 ? region.add_polygon(ring) : region.add_hole(ring);
  }
  return region;
}

bool is_woven(const overlay::Overlay& job) {
  overlay::Paths paths = job.paths();
  overlay::Noder noder;
  noder.node(paths);
  return overlay::Weave::suits(paths, noder, job.winding());
}

TEST(Booleans, WeaveJustWhatTheGraphGives) {
  Random random(1);
  int woven = 0;
  for (std::uint64_t seed = 0; seed < 12000; ++seed) {
    const auto [a, b] = seed % 16 < 3 ? HardPairs(seed).next() : std::pair{tangle(random), tangle(random)};
    const auto operation = static_cast<overlay::Operation>(std::array{14, 8, 2, 6}[random.below(4)]);
    const std::uint32_t rule = random.below(6);
    overlay::Overlay jobs[2];
    for (overlay::Overlay& job : jobs) {
      job.add(a, 0);
      if (rule >= 3) {
        job.add(b, 1);
      } else {
        job.begin_layer(static_cast<FillRule>(rule), 1);
        for (std::size_t ring = 0; ring < b.ring_count(); ++ring) job.add_path(b.closed_ring(ring));
      }
    }
    if (!is_woven(jobs[0])) continue;
    jobs[1].arrange();
    ASSERT_EQ(jobs[0].finish(operation), jobs[1].result(operation)) << seed;
    ++woven;
  }
  EXPECT_GT(woven, 6000);
}

TEST(Booleans, WeaveLinesAsTheGraphCutsThem) {
  Random random(2);
  int woven = 0;
  for (int round = 0; round < 2000; ++round) {
    const Region region = tangle(random);
    const Region rings = tangle(random);
    Lines lines;
    for (std::size_t ring = 0; ring < rings.ring_count(); ++ring)
      lines.add(random.below(3) == 0 ? rings.closed_ring(ring) : rings.ring(ring));
    overlay::Overlay job;
    for (std::size_t line = 0; line < lines.size(); ++line) job.add_line(lines[line]);
    job.add_near(region, bounds(lines.points()));
    woven += static_cast<int>(is_woven(job));
    job.arrange();
    for (const bool inside : {true, false}) {
      const auto keep = [&](std::uint32_t chain) {
        const auto cover = [&](std::uint32_t link) { return job.winding().covers[job.graph().links[link].face]; };
        return (((cover(2 * chain) | cover(2 * chain + 1)) & overlay::in_first) != 0) == inside;
      };
      ASSERT_EQ(inside ? intersection(lines, region) : difference(lines, region),
                overlay::kept_lines(job.paths(), job.graph().chains, lines.size(), keep));
    }
  }
  EXPECT_GT(woven, 1000);
}

// In large input, which of the two is met first depends on the threads.
TEST(Booleans, SplitAnEdgeAtTheSameZeroWhicheverComesFirst) {
  Lines line;
  line.add(Ring{{0, -5}, {0, 5}});
  for (const double side : {1.0, -1.0}) {
    Region wings;
    for (const double x : {side, -side}) wings.add_polygon(Ring{{0 * x, 1}, {x, 0}, {x, 2}});
    const Lines split = difference(line, wings);
    ASSERT_EQ(split.points().size(), 3U);
    EXPECT_TRUE(std::signbit(split.points()[1].x)) << side;
  }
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

// The boxes of these rings all meet, so both the pairs and the rays take their other way.
TEST(Booleans, NestThousandsOfDiamonds) {
  constexpr int count = 1500;
  const auto diamond = [](double r) { return Ring{{-r, 0}, {0, -r}, {r, 0}, {0, r}}; };
  Region rings;
  for (int i = 0; i < count; ++i) {
    rings.add_polygon(diamond(2 * i + 2));
    rings.add_hole(diamond(2 * i + 1));
  }
  const Region cut = difference(rings, box(-0.25, 0, 0.25, 1000.5));
  EXPECT_EQ(cut.polygon_count(), count);
  EXPECT_EQ(cut.ring_count(), 2 * count - 500);
  EXPECT_EQ(area_of(cut), 4.0 * count * count + 2 * count - 500 * 0.5);
  expect_same_everywhere([&] { return symmetric_difference(rings, rotated(box(-1, -3000, 1, 3000), 20)); });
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

}  // namespace
}  // namespace elbowroom
