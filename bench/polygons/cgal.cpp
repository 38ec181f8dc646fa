#include "polygons/cgal.hpp"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/convex_hull_2.h>

#include "elbowroom/region.hpp"

namespace elbowroom::bench {

std::function<std::vector<Point>()> cgal_hull_job(std::span<const Point> points) {
  std::vector<CGAL::Epick::Point_2> copies;
  for (const Point point : points) copies.emplace_back(point.x, point.y);
  return [copies] {
    std::vector<CGAL::Epick::Point_2> hull;
    CGAL::convex_hull_2(copies.begin(), copies.end(), std::back_inserter(hull));
    return to_points(hull);
  };
}

}  // namespace elbowroom::bench
