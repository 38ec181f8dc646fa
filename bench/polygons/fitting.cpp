// Circles and rectangles round points, points inside regions, and rays, beside GEOS, CGAL and a plain loop.
#include "polygons/fitting.hpp"

#include <cmath>

#include "_peers/atlas.hpp"
#include "_peers/geos.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/circles.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/rays.hpp"
#include "generated.hpp"
#include "polygons/cgal.hpp"
#include "racing.hpp"

namespace elbowroom::bench {
namespace {

using namespace generated;

void race_enclosing(std::string_view name, const std::vector<Points>& sets, double goal) {
  const std::string circle_work = fmt::format("Enclosing circle, {}", name);
  const std::string rectangle_work = fmt::format("Smallest rectangle, {}", name);
  if (!wanted(circle_work) && !wanted(rectangle_work)) return;
  const auto radius = [](const Points& points) { return enclosing_circle(points).value_or(Circle{}).radius; };
  const auto rectangle = [](const Points& points) {
    return smallest_rectangle(points).value_or(std::array<Point, 4>{});
  };
  std::vector<std::function<double()>> circles, rectangles;
  for (const Points& points : sets) {
    require(std::abs(radius(points) / circles.emplace_back(cgal_circle_job(points))() - 1) < 1e-6, circle_work);
    require(std::abs(signed_area(rectangle(points)) / rectangles.emplace_back(cgal_rectangle_job(points))() - 1) < 1e-6,
            rectangle_work);
  }
  const auto run = [](const auto& job) { return job(); };
  race(circle_work, on_each(sets, radius), "CGAL", on_each(circles, run), goal);
  race(rectangle_work, on_each(sets, rectangle), "CGAL", on_each(rectangles, run), goal);
}

std::vector<geos::Shape> shapes_of(const std::vector<Region>& regions) {
  std::vector<geos::Shape> shapes;
  shapes.reserve(regions.size());
  for (const Region& region : regions) shapes.push_back(geos::from(region));
  return shapes;
}

void race_interior_points(std::string_view name, const std::vector<Region>& regions, double goal) {
  const std::string work = fmt::format("Interior point, {}", name);
  if (!wanted(work)) return;
  const auto ours = [](const Region& region) { return interior_point(region).value_or(Point{infinity, infinity}); };
  const auto theirs = [](const geos::Shape& shape) { return geos::Shape(GEOSPointOnSurface(shape.get())); };
  const std::vector<geos::Shape> shapes = shapes_of(regions);
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const auto [x, y] = ours(regions[i]);
    require(GEOSContains(shapes[i].get(), geos::Shape(GEOSGeom_createPointFromXY(x, y)).get()) == 1, work);
  }
  race(work, on_each(regions, ours), "GEOS", on_each(shapes, theirs), goal);
}

/// GEOS wants its tolerance as a length, and is told the one that ours works out for itself.
void race_poles(std::string_view name, const std::vector<Region>& regions, double precision, double goal) {
  const std::string work = fmt::format("Pole, {}", name);
  if (!wanted(work)) return;
  const auto ours = [=](const Region& region) {
    return pole_of_inaccessibility(region, precision, as_given).value_or(Pole{}).distance;
  };
  const auto theirs = [](const std::pair<geos::Shape, double>& job) {
    double radius = 0;
    GEOSLength(geos::Shape(GEOSMaximumInscribedCircle(job.first.get(), job.second)).get(), &radius);
    return radius;
  };
  std::vector<std::pair<geos::Shape, double>> jobs;
  for (const Region& region : regions) {
    const double radius = ours(region);
    require(theirs(jobs.emplace_back(geos::from(region), radius * precision)) <= radius * (1 + 2 * precision), work);
  }
  race(work, on_each(regions, ours), "GEOS", on_each(jobs, theirs), goal);
}

/// The textbook's loop, which is not exact. The heading has length 1.
double plain_first_hit(const Ray& ray, const Region& region) {
  double least = infinity;
  for (std::size_t index = 0; index < region.ring_count(); ++index) {
    const std::span<const Point> ring = region.closed_ring(index);
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const Point from = ring[i - 1] - ray.origin;
      const Point to = ring[i] - ray.origin;
      if ((cross(ray.heading, from) > 0) == (cross(ray.heading, to) > 0)) continue;
      const double along = cross(from, to) / cross(ray.heading, to - from);
      if (along >= 0) least = std::min(least, along);
    }
  }
  return least;
}

void race_rays(std::string_view name, const std::vector<Region>& regions, int each, double goal) {
  const std::string work = fmt::format("First hit of a ray, {}", name);
  if (!wanted(work)) return;
  using Shot = std::pair<Ray, const Region*>;
  Random random(1);
  std::vector<Shot> shots;
  for (const Region& region : regions) {
    for (const Point origin : uniform(each, shots.size(), region.bounds()))
      shots.emplace_back(Ray{origin, direction(random.between(0, 360))}, &region);
  }
  const auto ours = [](const Shot& shot) {
    const std::optional<RayHit> hit = first_hit(shot.first, *shot.second, as_given);
    return hit ? hit->distance : infinity;
  };
  const auto theirs = [](const Shot& shot) { return plain_first_hit(shot.first, *shot.second); };
  for (const Shot& shot : shots)
    require(ours(shot) == theirs(shot) || std::abs(ours(shot) - theirs(shot)) < 1e-6, work);
  race(work, on_each(shots, ours), "plain loop", on_each(shots, theirs), goal);
}

}  // namespace

void race_fitting() {
  std::vector<Region> counties;
  for (const Region& county : atlas::counties()) {
    if (const Region valid = repair(county); !valid.empty()) counties.push_back(valid);
  }
  const Region norway = repair(atlas::country("Norway"));
  race_enclosing("2,000 sets of 10", uniform_sets(2000, 10), 1);
  race_enclosing("100 sets of 1,000", uniform_sets(100, 1000), 2);
  race_enclosing("a million in clusters", {clustered(1'000'000)}, 2);
  race_enclosing("100,000 on a circle", {on_circle(100'000)}, 1);
  race_enclosing("Norway", {to_points(norway.points())}, 2);

  race_interior_points("each county", counties, 2);
  race_interior_points("Norway", {norway}, 2);
  race_interior_points("a comb of 1,000 teeth", {comb(1000, 0)}, 1);
  race_interior_points("4,900 holes", {sieve(70)}, 1);

  race_poles("200 counties", {counties.begin(), counties.begin() + 200}, 1e-3, 2);
  race_poles("Norway", {norway}, 1e-3, 2);
  race_poles("a spiral of 10 turns", {spiral(10)}, 0.1, 1);
  race_poles("400 holes", {sieve(20)}, 1e-3, 1);

  race_rays("each county", counties, 3, 1);
  race_rays("Norway", {norway}, 100, 2);
  race_rays("a slanted comb of 1,000 teeth", {comb(1000, 40)}, 100, 1);
}

}  // namespace elbowroom::bench
