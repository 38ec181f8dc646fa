// Area and centroid beside a plain loop, and the convex hull beside the faster of GEOS and CGAL.
#include <cmath>

#include "_peers/atlas.hpp"
#include "_peers/geos.hpp"
#include "core/random.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/measures.hpp"
#include "polygons/cgal.hpp"
#include "polygons/fitting.hpp"
#include "racing.hpp"

namespace elbowroom::bench {
namespace {

struct Sums {
  double twice_area = 0;
  Point moment;
};

/// The shoelace formula as a textbook has it. It trusts the directions of the rings.
template <bool with_moment>
Sums plain_loop(const Region& region) {
  Sums sums;
  for (std::size_t index = 0; index < region.ring_count(); ++index) {
    const std::span<const Point> ring = region.closed_ring(index);
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const double triangle = cross(ring[i - 1], ring[i]);
      sums.twice_area += triangle;
      if constexpr (with_moment) sums.moment = sums.moment + (ring[i - 1] + ring[i]) * triangle;
    }
  }
  return sums;
}

double plain_area(const Region& region) { return std::abs(plain_loop<false>(region).twice_area) / 2; }

Point plain_centroid(const Region& region) {
  const Sums sums = plain_loop<true>(region);
  return sums.moment / (3 * sums.twice_area);
}

Point our_centroid(const Region& region) { return centroid(region, as_given).value_or(Point{}); }

void race_measures(std::string_view name, std::vector<Region> regions) {
  // A few counties have collapsed to a line, and the plain loop has no centroid for those.
  std::erase_if(regions, [](const Region& region) { return area(region, as_given) == 0; });
  for (const Region& region : regions) {
    double their_area = 0;
    GEOSArea(geos::from(region).get(), &their_area);
    require(std::abs(area(region, as_given) - their_area) <= 1e-9 * std::abs(their_area), name);
    if (std::abs(plain_area(region) - their_area) > 1e-6 * their_area) continue;  // its rings run the wrong way
    require(distance(our_centroid(region), plain_centroid(region)) < 1e-4, name);
  }
  race(fmt::format("Area, {}", name), on_each(regions, [](const Region& region) { return area(region, as_given); }),
       "plain loop", on_each(regions, [](const Region& region) { return plain_area(region); }), 2);
  race(fmt::format("Centroid, {}", name), on_each(regions, [](const Region& region) { return our_centroid(region); }),
       "plain loop", on_each(regions, [](const Region& region) { return plain_centroid(region); }), 2);
}

void race_hulls(std::string_view name, const std::vector<std::vector<Point>>& sets, double goal) {
  const std::string work = fmt::format("Convex hull, {}", name);
  if (!wanted(work)) return;
  std::vector<geos::Shape> shapes;
  std::vector<std::function<std::vector<Point>()>> jobs;
  for (const std::vector<Point>& points : sets) {
    shapes.push_back(geos::line_through(points));
    jobs.push_back(cgal_hull_job(points));
    require(convex_hull(points) == jobs.back()(), work);
  }
  const auto ours = on_each(sets, [](const std::vector<Point>& points) { return convex_hull(points); });
  const auto with_geos =
      on_each(shapes, [](const geos::Shape& shape) { return geos::Shape(GEOSConvexHull(shape.get())); });
  const auto with_cgal = on_each(jobs, [](const auto& job) { return job(); });
  race_fastest(work, ours, {{"GEOS", with_geos}, {"CGAL", with_cgal}}, goal);
}

Point in_square(Random& random) { return {random.share(), random.share()}; }
Point on_circle(Random& random) { return direction(random.between(0, 360)); }
Point in_disc(Random& random) {
  const double radius = std::sqrt(random.share());
  return on_circle(random) * radius;
}
/// In one of twenty heaps, which are densest in their middles.
Point in_cluster(Random& random) {
  Random cluster(random.below(20));
  const double radius = 0.02 * random.share();
  return in_square(cluster) + in_disc(random) * radius;
}

std::vector<std::vector<Point>> draw(std::size_t set_count, std::size_t size, Point (*one)(Random&)) {
  Random random(1);
  std::vector<std::vector<Point>> sets(set_count, std::vector<Point>(size));
  for (std::vector<Point>& points : sets) std::ranges::generate(points, [&] { return one(random); });
  return sets;
}

void race_all_hulls() {
  constexpr std::size_t million = 1'000'000;
  race_hulls("a million in a square", draw(1, million, in_square), 5);
  auto disc = draw(1, million, in_disc);
  race_hulls("a million in a disc", disc, 5);
  std::sort(disc[0].begin(), disc[0].end());
  race_hulls("a million sorted", disc, 1);
  auto clusters = draw(1, million, in_cluster);
  race_hulls("a million in clusters", clusters, 1);
  clusters[0].insert(clusters[0].end(), {{-1e6, 0.5}, {1e6, 0.5}});
  race_hulls("a million, and two far away", clusters, 1);
  race_hulls("a million on a circle", draw(1, million, on_circle), 1);
  race_hulls("Canada", {to_points(atlas::canada().points())}, 1);
  for (const std::size_t size : {10, 100, 1000}) {
    race_hulls(fmt::format("{} sets of {}", 100'000 / size, size), draw(100'000 / size, size, in_disc), 1);
  }
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom::bench;
  race_measures("Austria", {atlas::austria()});
  race_measures("Canada", {atlas::canada()});
  race_measures("each county", atlas::counties());
  race_all_hulls();
  race_fitting();
}
