#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <string>

#include "elbowroom/predicates.hpp"

namespace elbowroom {
namespace {

/// A line has its number, the points and the sign.
template <std::size_t count>
void expect_signs(const std::string& file, int (*sign_of)(const std::array<Point, count>&)) {
  const char* corpus = std::getenv("ELBOWROOM_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "ELBOWROOM_CORPUS is not set";
  std::ifstream lines(corpus + ("/suites/robust-predicates/" + file));
  int cases = 0;
  for (int number = 0, sign = 0; lines >> number; ++cases) {
    std::array<Point, count> points;
    for (Point& point : points) lines >> point.x >> point.y;
    ASSERT_TRUE(lines >> sign) << number;
    EXPECT_EQ(sign_of(points), sign) << number;
  }
  EXPECT_EQ(cases, 667);
}

TEST(Suites, RobustOrientation) {
  expect_signs<3>("orient2d.txt", [](const auto& p) { return orientation(p[0], p[1], p[2]); });
}

TEST(Suites, RobustInCircle) {
  expect_signs<4>("incircle.txt", [](const auto& p) { return in_circle(p[0], p[1], p[2], p[3]); });
}

}  // namespace
}  // namespace elbowroom
