#include "minkowski/cgal.hpp"

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/minkowski_sum_2.h>

namespace elbowroom::bench {

CgalSum cgal_sum(const std::vector<std::array<double, 2>>& a, const std::vector<std::array<double, 2>>& b) {
  CGAL::Polygon_2<CGAL::Epeck> first;
  CGAL::Polygon_2<CGAL::Epeck> second;
  for (const auto [x, y] : a) first.push_back({x, y});
  for (const auto [x, y] : b) second.push_back({x, y});
  const auto sum = CGAL::minkowski_sum_2(first, second);
  double area = CGAL::to_double(sum.outer_boundary().area());
  for (const auto& hole : sum.holes()) area += CGAL::to_double(hole.area());
  return {[=] { return static_cast<int>(CGAL::minkowski_sum_2(first, second).number_of_holes()); }, area};
}

}  // namespace elbowroom::bench
