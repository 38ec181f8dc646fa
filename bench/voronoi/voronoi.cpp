// Voronoi cells beside Boost.Polygon, and the surface of a road network beside iOverlay's union of the same roads.
#include "elbowroom/voronoi.hpp"

#include <boost/polygon/voronoi.hpp>
#include <cmath>
#include <vector>

#include "_peers/atlas.hpp"
#include "_peers/geos.hpp"
#include "_peers/ioverlay.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/roads.hpp"
#include "elbowroom/validity.hpp"
#include "generated.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

using BoostDiagram = boost::polygon::voronoi_diagram<double>;

/// The goal is 4 times jc_voronoi, which no registry carries. It was timed at 1.32 times Boost.Polygon's speed.
constexpr double voronoi_goal = 5.3;

constexpr Box square{{0, 0}, {1e9, 1e9}};

/// Each cell that lies wholly in the box has the area that Boost gives it.
void require_same_cells(const VoronoiCells& ours, const BoostDiagram& theirs, const Box& box) {
  require(ours.size() == theirs.num_cells(), "the number of cells");
  std::size_t compared = 0;
  for (const auto& cell : theirs.cells()) {
    std::vector<Point> ring;
    const auto* edge = cell.incident_edge();
    do {
      ring.push_back(edge->vertex0() != nullptr ? to_point(*edge->vertex0()) : Point{infinity, infinity});
      edge = edge->next();
    } while (edge != cell.incident_edge());
    if (!box.contains(bounds(ring))) continue;
    require(std::abs(area(ours[cell.source_index()]) / signed_area(ring) - 1) < 1e-9, "the area of a cell");
    ++compared;
  }
  require(compared > ours.size() / 4, "the number of inner cells");
}

/// Boost takes only whole numbers, and leaves its diagram unclipped.
void cells(std::string_view work, std::vector<Point> sites, double goal) {
  if (!wanted(work)) return;
  std::vector<boost::polygon::point_data<int>> whole;
  for (Point& site : sites) site = to_point(whole.emplace_back(static_cast<int>(site.x), static_cast<int>(site.y)));
  const auto ours = [&] { return voronoi_cells(sites, square); };
  const auto peer = [&] {
    auto diagram = std::make_unique<BoostDiagram>();
    boost::polygon::construct_voronoi(whole.begin(), whole.end(), diagram.get());
    return diagram;
  };
  require_same_cells(ours(), *peer(), square);
  race(work, ours, "Boost.Polygon", peer, goal);
}

std::vector<Point> fitted(std::vector<Point> sites) {
  const Box box = bounds(sites);
  for (Point& site : sites) site = (site - box.min) * (square.width() / std::max(box.width(), box.height()));
  return sites;
}

/// GEOS cuts only the cells that its prepared clip neither covers nor misses.
void cells_in(std::string_view work, const Region& clip, int count) {
  if (!wanted(work)) return;
  const std::vector<Point> sites = generated::uniform(count, 1, clip.bounds());
  const geos::Shape their_sites = geos::line_through(sites);
  const geos::Shape their_clip = geos::from(clip);
  const auto ours = [&] { return voronoi_cells(sites, clip); };
  const auto peer = [&] {
    const geos::Shape all(GEOSVoronoiDiagram(their_sites.get(), their_clip.get(), 0, 0));
    const GEOSPreparedGeometry* prepared = GEOSPrepare(their_clip.get());
    double sum = 0;
    for (int index = 0; index < GEOSGetNumGeometries(all.get()); ++index) {
      const GEOSGeometry* cell = GEOSGetGeometryN(all.get(), index);
      if (GEOSPreparedIntersects(prepared, cell) == 0) continue;
      const bool whole = GEOSPreparedContainsProperly(prepared, cell) != 0;
      const geos::Shape part(whole ? nullptr : GEOSIntersection(cell, their_clip.get()));
      double own = 0;
      GEOSArea(whole ? cell : part.get(), &own);
      sum += own * own;
    }
    GEOSPreparedGeom_destroy(prepared);
    return sum;
  };
  const VoronoiCells cells = ours();
  double sum = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) sum += area(cells[cell]) * area(cells[cell]);
  require(std::abs(sum / peer() - 1) < 1e-9, work);
  race(work, ours, "GEOS", peer, 2);
}

void surface(std::string_view work, std::size_t count, Spacing spacing, const RoadOptions& options) {
  if (!wanted(work)) return;
  const double side = 72 * std::sqrt(static_cast<double>(count));
  const Box box{{0, 0}, {side, side}};
  const RoadNetwork network(scatter(count, box, 1, spacing), box, 8, options);
  Region rectangles;
  for (const OrientedBox& road : network.boxes()) rectangles.add_polygon(road.corners());
  const ioverlay::Shape shape = ioverlay::from(rectangles);
  const auto ours = [&] { return network.surface(); };
  const auto peer = [&] { return ioverlay::unite(shape); };
  // Rectangles leave a notch on the outside of a bend, which the surface fills.
  require(is_valid(ours()) && std::abs(area(ours()) / ioverlay::area(peer()) - 1) < 1e-3, "the area of the surface");
  race(fmt::format("{}, {} roads", work, network.roads().size()), ours, "iOverlay", peer, 10);
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom;
  using namespace bench::generated;
  const auto sites = [](std::size_t count) { return scatter(count, bench::square, 1, Spacing::uniform); };
  bench::cells("Voronoi cells of 1,000 sites", sites(1000), 2);
  bench::cells("Voronoi cells of 100,000 sites", sites(100'000), bench::voronoi_goal);
  bench::cells("Voronoi cells of 30 sites", sites(30), 1);
  bench::cells("Voronoi cells of 100,000 clustered sites", bench::fitted(clustered(100'000)), 2);
  bench::cells("Voronoi cells of a grid of 90,000 sites", bench::fitted(grid(300)), 1);
  bench::cells_in("Voronoi cells of 10,000 sites in Austria", repair(bench::atlas::austria()), 10'000);
  bench::cells_in("Voronoi cells of 100 sites in Norway", repair(bench::atlas::country("Norway")), 100);
  bench::surface("Road surface, uniform sites, none merged", 33'000, Spacing::uniform, {.shortest_road = 0});
  bench::surface("Road surface, a town", 35'000, Spacing::even, {});
  bench::surface("Road surface, a small town", 200, Spacing::even, {});
}
