// CGAL is slow to compile, and wants a flag that slows other code, so it has a file of its own.
#pragma once

#include <array>
#include <functional>
#include <vector>

namespace elbowroom::bench {

struct CgalSum {
  std::function<int()> job;
  double area;
};

/// Copies two anticlockwise rings into CGAL's exact type, for its default method, the reduced convolution.
CgalSum cgal_sum(const std::vector<std::array<double, 2>>& a, const std::vector<std::array<double, 2>>& b);

}  // namespace elbowroom::bench
