#include "elbowroom/minkowski.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/transform.hpp"
#include "elbowroom/validity.hpp"
#include "overlay/results.hpp"

namespace elbowroom {
namespace {

/// A tangle, or boxes with boxes cut out of them. All is on a lattice, so that edges are often parallel.
Region random_shape(Random& random, std::uint32_t size) {
  const auto point = [&] { return Point{1.0 * random.below(size), 1.0 * random.below(size)}; };
  if (random.below(2) == 0) {
    Ring ring(3 + random.below(6));
    std::ranges::generate(ring, point);
    return repair(Region(ring));
  }
  Region shape = box(0, 0, size, size);
  for (int i = 0; i < 3; ++i) shape = difference(shape, Region(bounds(Segment{point(), point()})));
  return shape;
}

TEST(MinkowskiSum, HoldsAPointJustIfTheTurnedShapeThereOverlapsTheOther) {
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    SCOPED_TRACE(round);
    const Region a = random_shape(random, 3 + random.below(12));
    const Region b = random_shape(random, 3 + random.below(6));
    Ring line(1 + random.below(6));
    for (Point& p : line) p = {1.0 * random.below(6), 1.0 * random.below(6)};
    const Region sum = minkowski_sum(a, b);
    const Region swept = minkowski_sum(Lines(line), a);
    const Region eroded = erosion(a, b);
    for (const Region* result : {&sum, &swept, &eroded}) ASSERT_EQ(oracle::fault_of(*result), "");
    ASSERT_NEAR(area(symmetric_difference(sum, minkowski_sum(b, a))), 0, 1e-10);
    for (int i = 0; i < 20; ++i) {
      const Point p{random.between(-1, 16), random.between(-1, 16)};
      ASSERT_EQ(oracle::covers(sum, p), intersects(a, shifted(rotated(b, 180), p)));
      ASSERT_EQ(oracle::covers(swept, p),
                intersects(Geometry{.lines = Lines(line)}, Geometry{.region = shifted(rotated(a, 180), p)}));
      ASSERT_EQ(oracle::covers(eroded, p / 2), covers(a, shifted(b, p / 2)));
    }
  }
}

TEST(MinkowskiSum, GainsNoFalseHoleWhenItsShapesAreTurnedAndFarAway) {
  Random random(2);
  const auto holes_in = [](const Region& region) { return region.ring_count() - region.polygon_count(); };
  for (int round = 0; round < 1000; ++round) {
    // The odd scale rules out exact fits, which rounding may rightly open or close.
    const Region a = random_shape(random, 12);
    const Region b = scaled(random_shape(random, 4), 0.7310585786);
    if (a.polygon_count() != 1 || b.polygon_count() != 1) continue;
    const double angle = random.between(0, 360);
    const Region level = minkowski_sum(a, b);
    const Region turned =
        minkowski_sum(shifted(rotated(a, angle), round % 2 == 0 ? Point{} : Point{512000, 6210000}), rotated(b, angle));
    ASSERT_TRUE(is_valid(turned));
    ASSERT_NEAR(area(turned), area(level), 1e-6);
    ASSERT_EQ(holes_in(turned), holes_in(level)) << round;
  }
}

TEST(MinkowskiSum, OfJaggedOutlinesHoldsTheSamePoints) {
  Random random(3);
  const auto star = [&](double radius, int count) {
    Ring ring(count);
    for (int i = 0; i < count; ++i) ring[i] = direction(360.0 * i / count) * (radius * random.between(0.5, 1));
    return ring;
  };
  for (const int count : {120, 257, 301}) {
    const Ring outline = star(10, count);
    Region a(outline);
    a.add_hole(star(4.9, 5));
    const Region b(star(count == 120 ? 4 : 1.5, 60));
    const Region sum = minkowski_sum(b, a);
    const Region swept = minkowski_sum(Lines(outline), b);
    ASSERT_TRUE(is_valid(sum) && is_valid(swept));
    for (int i = 0; i < 500; ++i) {
      const Point p{random.between(-13, 13), random.between(-13, 13)};
      const Region turned = shifted(rotated(b, 180), p);
      ASSERT_EQ(oracle::covers(sum, p), intersects(a, turned));
      ASSERT_EQ(oracle::covers(swept, p), intersects(Geometry{.lines = Lines(outline)}, Geometry{.region = turned}));
    }
  }
}

TEST(MinkowskiSum, OfALongTrackIsThatOfItsEdges) {
  Random random(4);
  const Region shape{{0, 0}, {0.3, 0}, {0.1, 0.2}};
  for (const std::size_t count : {320, 321, 322}) {
    Ring track{{0, 0}};
    Lines edges;
    while (track.size() < count) {
      track.push_back(track.back() + Point{random.between(-0.5, 1), random.between(-1, 1)});
      edges.add(std::span(track).last(2));
    }
    EXPECT_NEAR(area(symmetric_difference(minkowski_sum(Lines(track), shape), minkowski_sum(edges, shape))), 0, 1e-9);
  }
}

TEST(MinkowskiSum, OfConvexRingsMergesTheirEdges) {
  EXPECT_EQ(minkowski_sum(box(0, 0, 2, 1), Region{{1, 1}, {1, -1}, {-1, -1}, {-1, -1}, {-1, 1}}), box(-1, -1, 3, 2));
  EXPECT_EQ(minkowski_sum(box(0, 0, 1, 1), Region{{0, 0}, {1, 0}, {0, 1}}),
            (Region{{0, 0}, {2, 0}, {2, 1}, {1, 2}, {0, 2}}));
  EXPECT_EQ(minkowski_sum(box(1e18, 1e18, 2e18, 2e18), Region{{0, 0}, {1, 0}, {0, 1}}), box(1e18, 1e18, 2e18, 2e18));
  EXPECT_TRUE(minkowski_sum(box(0, 0, 1, 1), Region()).empty());
}

TEST(Erosion, IsWhereAShapeFits) {
  EXPECT_EQ(erosion(box(0, 0, 10, 5), box(-1, 0, 2, 1)), box(1, 0, 8, 4));
  EXPECT_TRUE(erosion(box(0, 0, 10, 5), box(0, 0, 1, 6)).empty());
}

}  // namespace
}  // namespace elbowroom
