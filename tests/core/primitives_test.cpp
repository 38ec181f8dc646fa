#include "elbowroom/primitives.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

TEST(Angles, QuarterTurnsAreExact) {
  EXPECT_EQ(direction(90), (Point{0, 1}));
  EXPECT_EQ(direction(-90), (Point{0, -1}));
  EXPECT_EQ(direction(540), (Point{-1, 0}));
  EXPECT_EQ(angle_of({-3, 0}), 180);
  EXPECT_EQ(angle_of({2, -2}), -45);
  EXPECT_EQ(angle_of({0, 5}), 90);
}

TEST(Angles, AgreeWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const double degrees = random.between(-720, 720);
    const long double radians = degrees * std::numbers::pi_v<long double> / 180;
    const Point axis = direction(degrees);
    ASSERT_NEAR(axis.x, static_cast<double>(std::cos(radians)), 5e-16);
    ASSERT_NEAR(axis.y, static_cast<double>(std::sin(radians)), 5e-16);
    ASSERT_NEAR(angle_of(axis), std::remainder(degrees, 360), 1e-13);
  }
}

TEST(Length, SurvivesExtremeScales) {
  for (const double scale : {0x1p-1040, 0x1p-500, 1.0, 0x1p1000}) EXPECT_EQ(length(Point{3, 4} * scale), 5 * scale);
}

TEST(Transform, ComposesAndInverts) {
  const Transform map = Transform::scale(2, -4).then(Transform::rotate(90)).then(Transform::shift({1, 1}));
  EXPECT_EQ(map({1, 1}), (Point{5, 3}));
  EXPECT_EQ(map.inverse()({5, 3}), (Point{1, 1}));
  EXPECT_THROW((void)Transform::scale(1, 0).inverse(), Error);
}

}  // namespace
}  // namespace elbowroom
