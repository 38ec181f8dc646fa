// Voronoi cells beside Boost.Polygon, and the surface of a road network beside iOverlay's union of the same roads.
#include "elbowroom/voronoi.hpp"

#include <boost/polygon/voronoi.hpp>
#include <cmath>
#include <vector>

#include "_peers/ioverlay.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/roads.hpp"
#include "elbowroom/validity.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

using BoostDiagram = boost::polygon::voronoi_diagram<double>;

/// The goal is 4 times jc_voronoi, which no registry carries. It was timed at 1.32 times Boost.Polygon's speed.
constexpr double voronoi_goal = 5.3;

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
  require(compared > ours.size() / 2, "the number of inner cells");
}

/// Boost takes only whole numbers, and leaves its diagram unclipped.
void cells(std::string_view work, std::size_t count, double goal) {
  if (!wanted(work)) return;
  const Box box{{0, 0}, {1e9, 1e9}};
  std::vector<Point> sites = scatter(count, box, 1, Spacing::uniform);
  std::vector<boost::polygon::point_data<int>> whole;
  for (Point& site : sites) site = to_point(whole.emplace_back(static_cast<int>(site.x), static_cast<int>(site.y)));
  const auto ours = [&] { return voronoi_cells(sites, box); };
  const auto peer = [&] {
    auto diagram = std::make_unique<BoostDiagram>();
    boost::polygon::construct_voronoi(whole.begin(), whole.end(), diagram.get());
    return diagram;
  };
  require_same_cells(ours(), *peer(), box);
  race(work, ours, "Boost.Polygon", peer, goal);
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
  bench::cells("Voronoi cells of 1,000 sites", 1000, 2);
  bench::cells("Voronoi cells of 100,000 sites", 100'000, bench::voronoi_goal);
  bench::surface("Road surface, uniform sites, none merged", 33'000, Spacing::uniform, {.shortest_road = 0});
  bench::surface("Road surface, a town", 35'000, Spacing::even, {});
  bench::surface("Road surface, a small town", 200, Spacing::even, {});
}
