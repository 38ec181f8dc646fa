#include "polygons/cgal.hpp"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Min_sphere_of_points_d_traits_2.h>
#include <CGAL/Min_sphere_of_spheres_d.h>
#include <CGAL/convex_hull_2.h>
#include <CGAL/min_quadrilateral_2.h>

#include "elbowroom/region.hpp"

namespace elbowroom::bench {

namespace {

using Points = std::vector<CGAL::Epick::Point_2>;

Points copies_of(std::span<const Point> points) {
  Points copies;
  for (const Point point : points) copies.emplace_back(point.x, point.y);
  return copies;
}

Points hull_of(const Points& points) {
  Points hull;
  CGAL::convex_hull_2(points.begin(), points.end(), std::back_inserter(hull));
  return hull;
}

}  // namespace

std::function<std::vector<Point>()> cgal_hull_job(std::span<const Point> points) {
  return [copies = copies_of(points)] { return to_points(hull_of(copies)); };
}

std::function<double()> cgal_circle_job(std::span<const Point> points) {
  using Circle = CGAL::Min_sphere_of_spheres_d<CGAL::Min_sphere_of_points_d_traits_2<CGAL::Epick, double>>;
  return [copies = copies_of(points)] { return Circle(copies.begin(), copies.end()).radius(); };
}

std::function<double()> cgal_rectangle_job(std::span<const Point> points) {
  return [copies = copies_of(points)] {
    const Points hull = hull_of(copies);
    Points corners;
    CGAL::min_rectangle_2(hull.begin(), hull.end(), std::back_inserter(corners));
    return 2 * std::abs(CGAL::area(corners[0], corners[1], corners[2]));
  };
}

}  // namespace elbowroom::bench
