#include "elbowroom/predicates.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "core/convex.hpp"
#include "core/random.hpp"
#include "core/rounding.hpp"
#include "support/rational.hpp"

namespace elbowroom {
namespace {

double nudged(double value, Random& random) {
  for (std::uint32_t steps = random.below(3); steps > 0; --steps) {
    value = std::nextafter(value, random.below(2) == 0 ? infinity : -infinity);
  }
  return value;
}

TEST(Orientation, IsExactWithinARoundingStepOfALineAtAnyScale) {
  Random random(1);
  for (const double scale : {5e-324, 1e-310, 1e-160, 1e-9, 1.0, 1e9, 1e155, 1e306}) {
    for (int i = 0; i < 2000; ++i) {
      const auto point = [&] { return Point{random.between(-50, 50), random.between(-50, 50)} * scale; };
      const Segment line{point(), point()};
      const Point on = line.at(random.share());
      const Point near{nudged(on.x, random), nudged(on.y, random)};
      ASSERT_EQ(orientation(line.from, line.to, near), oracle::orientation(line.from, line.to, near)) << scale;
    }
  }
}

TEST(Orientation, IsExactOnMixedScales) {
  Random random(2);
  const auto number = [&] { return std::ldexp(random.below(7) - 3.0, static_cast<int>(random.below(5)) * 520 - 1060); };
  for (int i = 0; i < 20000; ++i) {
    const Point a{number(), number()};
    const Point b{number(), number()};
    const Point c{number(), number()};
    ASSERT_EQ(orientation(a, b, c), oracle::orientation(a, b, c));
  }
}

TEST(ExactProduct, HasTheSameErrorByHalves) {
  Random random(9);
  const auto any = [&] { return std::ldexp(random.between(-1, 1), static_cast<int>(random.below(1580)) - 1075); };
  for (int round = 0; round < 200000; ++round) {
    const double a = any();
    const double b = any();
    ASSERT_EQ(product_error_by_halves(a, b), std::fma(a, b, -(a * b))) << a << ' ' << b;
  }
}

TEST(Segments, IntersectWhenTheyTouch) {
  EXPECT_TRUE(intersects(Segment{{0, 0}, {2, 2}}, Segment{{1, 1}, {5, 0}}));
  EXPECT_TRUE(intersects(Segment{{0, 0}, {2, 2}}, Segment{{2, 2}, {3, 3}}));
  EXPECT_TRUE(intersects(Segment{{1, 1}, {1, 1}}, Segment{{0, 0}, {3, 3}}));
  EXPECT_FALSE(intersects(Segment{{0, 0}, {2, 2}}, Segment{{3, 3}, {4, 4}}));
  EXPECT_FALSE(intersects(Segment{{1, 2}, {1, 2}}, Segment{{0, 0}, {3, 3}}));
}

TEST(ConvexOverlap, TouchingIsNotOverlapping) {
  using Points = std::vector<Point>;
  const Points square{{0, 0}, {2, 0}, {2, 2}, {0, 2}};
  EXPECT_TRUE(convex_overlap(square, square));
  EXPECT_TRUE(convex_overlap(square, Points{{1, 1}}));
  EXPECT_TRUE(convex_overlap(square, Points{{0, 0}, {2, 2}}));
  EXPECT_FALSE(convex_overlap(square, Points{{2, 1}}));
  EXPECT_FALSE(convex_overlap(square, Points{{1, 3}, {3, 1}}));
  EXPECT_FALSE(convex_overlap(square, Points{{2, 0}, {4, 0}, {2, 2}}));
}

TEST(ConvexDirection, TellsStarsAndSpikesFromConvexRings) {
  using Points = std::vector<Point>;
  EXPECT_EQ(convex_direction(Points{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {0, 2}, {0, 0}}), 1);
  EXPECT_EQ(convex_direction(Points{{0, 0}, {0, 2}, {2, 0}}), -1);
  EXPECT_EQ(convex_direction(Points{{0, 0}, {1, 1}, {2, 2}}), 0);
  EXPECT_EQ(convex_direction(Points{{0, 0}, {3, 0}, {2, 0}, {0, 2}}), 0);
  EXPECT_EQ(convex_direction(Points{direction(0), direction(144), direction(288), direction(72), direction(216)}), 0);
}

}  // namespace
}  // namespace elbowroom
