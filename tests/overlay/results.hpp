// Making and judging the regions of the overlay's tests.
#pragma once

#include <gtest/gtest.h>

#include "elbowroom/validity.hpp"
#include "overlay/oracle.hpp"

namespace elbowroom {

using Ring = std::vector<Point>;

inline Region box(double x0, double y0, double x1, double y1) { return Region(Box{{x0, y0}, {x1, y1}}); }
inline double area_of(const Region& region) { return static_cast<double>(oracle::signed_area(region)); }

inline testing::AssertionResult is_sound(const Region& result) {
  // The oracle is quadratic.
  if (const auto flaw = find_flaw(result)) return testing::AssertionFailure() << flaw->reason;
  const std::string fault = result.vertex_count() < 300 ? oracle::fault_of(result) : "";
  return fault.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << fault;
}

inline Ring circle(Point centre, double radius, int sides) {
  Ring ring;
  for (int i = 0; i < sides; ++i) ring.push_back(centre + direction(360.0 * i / sides) * radius);
  return ring;
}

}  // namespace elbowroom
