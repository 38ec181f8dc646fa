// Concave hulls and constrained triangulations, beside GEOS, which gets its input in its own types.
#include <cmath>
#include <vector>

#include "_peers/atlas.hpp"
#include "_peers/geos.hpp"
#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/concave_hull.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/triangulation.hpp"
#include "generated.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

void require_same_area(std::string_view work, double ours, double theirs, double share) {
  require(std::abs(ours - theirs) <= share * ours, fmt::format("{}: {} and {}", work, ours, theirs));
}

/// Three quarters of a ring.
std::vector<Point> horseshoe(std::size_t count) {
  Random random(1);
  std::vector<Point> points(count);
  for (Point& point : points) {
    const double degrees = random.between(0, 270);
    point = direction(degrees) * std::sqrt(random.between(0.25, 1));
  }
  return points;
}

void hull(std::string_view work, const std::vector<Point>& points, double ratio, double goal) {
  if (!wanted(work)) return;
  const geos::Shape shape = geos::line_through(points);
  const auto ours = [&] { return concave_hull(points, ratio); };
  const auto peer = [&] { return geos::Shape(GEOSConcaveHull(shape.get(), ratio, 0)); };
  require_same_area(work, area(ours().region), area(geos::region_of(peer())), 1e-9);
  race(work, ours, "GEOS", peer, goal);
}

void triangles(std::string_view work, std::vector<Region> regions) {
  if (!wanted(work)) return;
  std::vector<geos::Shape> shapes;
  for (Region& region : regions) {
    region = repair(region);
    shapes.push_back(geos::from(region));
  }
  const auto peer = [](const geos::Shape& shape) {
    return geos::Shape(GEOSConstrainedDelaunayTriangulation(shape.get()));
  };
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const Triangulation mesh = triangulate(regions[i]);
    double sum = 0;
    for (std::size_t edge = 0; edge < mesh.triangles.size(); edge += 3)
      sum +=
          signed_area(to_points(std::span(mesh.triangles).subspan(edge, 3), [&](auto at) { return mesh.points[at]; }));
    const geos::Shape theirs = peer(shapes[i]);
    require(theirs != nullptr, "GEOS failed");
    require_same_area(work, sum, area(geos::region_of(theirs)), 1e-9);
  }
  const auto all_ours = [&] {
    for (const Region& region : regions) keep(triangulate(region));
    return 0;
  };
  const auto all_theirs = [&] {
    for (const geos::Shape& shape : shapes) keep(peer(shape));
    return 0;
  };
  race(work, all_ours, "GEOS", all_theirs, 2);
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom::bench;
  hull("Concave hull, 1,000 points", horseshoe(1000), 0.1, 2);
  hull("Concave hull, 100,000 points", horseshoe(100'000), 0.02, 20);
  hull("Concave hull, 100,000 points, most concave", horseshoe(100'000), 0, 20);
  hull("Concave hull, 20 points", horseshoe(20), 0.3, 2);
  hull("Concave hull, 30,000 clustered points", generated::clustered(30'000), 0.02, 2);
  // GEOS loses the longest triangles of such a strip, and so would take another length for any ratio but 0.
  hull("Concave hull, 10,000 points in a thin strip", generated::strip(10'000), 0, 1);
  triangles("Constrained triangulation, each of 3,231 counties", atlas::counties());
  triangles("Constrained triangulation, Austria", {atlas::austria()});
  triangles("Constrained triangulation, Canada", {atlas::canada()});
}
