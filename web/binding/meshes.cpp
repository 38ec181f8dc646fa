// Triangles, cells and roads.
#include <algorithm>
#include <cmath>

#include "elbowroom/decomposition.hpp"
#include "elbowroom/roads.hpp"
#include "elbowroom/triangulation.hpp"
#include "elbowroom/voronoi.hpp"
#include "mesh/mesh.hpp"
#include "values.hpp"

namespace elbowroom::web {
namespace {

using Points = const std::vector<Point>&;
using Clip = std::variant<Region, Box>;

void give_triangles(std::span<const std::uint32_t> triangles, std::span<std::uint32_t> half_edges) {
  for (std::uint32_t& twin : half_edges) twin = twin < half_edges.size() ? twin : UINT32_MAX;
  give(triangles, as_numbers<std::int32_t>(half_edges));
}

void give_triangulation(Triangulation triangulation) {
  give_triangles(triangulation.triangles, triangulation.half_edges);
  give(triangulation.points);
}

}  // namespace

// The bare mesh, since `Delaunay` also builds what its queries need.
ELBOWROOM_ENTRY(delaunay, [](Points points) {
  mesh::Mesh whole = mesh::triangulate(points);
  const std::size_t count = mesh::real_edge_count(whole);
  give_triangles(std::span(whole.corners).first(count), std::span(whole.twins).first(count));
})
ELBOWROOM_ENTRY(constrainedDelaunay, [](const Geometry& shape) { give_triangulation(constrained_delaunay(shape)); })
ELBOWROOM_ENTRY(triangulate, [](const Geometry& shape) { give_triangulation(triangulate(shape)); })
ELBOWROOM_ENTRY(convexPieces, [](const Region& region) { return convex_pieces(region); })

ELBOWROOM_ENTRY(circumcircles, [](Points points, const std::vector<std::uint32_t>& corners) {
  if (corners.size() % 3 != 0 || std::ranges::any_of(corners, [&](auto corner) { return corner >= points.size(); }))
    throw Error("each triangle needs the positions of three of the points");
  std::vector<Circle> circles;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const auto circle = circle_through(points[corners[i]], points[corners[i + 1]], points[corners[i + 2]]);
    circles.push_back(circle.value_or(Circle{{NAN, NAN}, NAN}));
  }
  give(as_numbers<double>(circles));
})

ELBOWROOM_ENTRY(voronoi, [](Points sites, std::optional<Clip> clip) {
  if (!clip) clip = box_round(sites);
  const VoronoiCells cells = std::visit([&](const auto& area) { return voronoi_cells(sites, area); }, *clip);
  give(cells.sites, cells.polygons, cells.ends);
})
ELBOWROOM_ENTRY(relax, [](Points sites, unsigned rounds, std::optional<Clip> clip) {
  if (!clip) clip = box_round(sites);
  return std::visit([&](const auto& area) { return relax(sites, area, rounds); }, *clip);
})
ELBOWROOM_ENTRY(scatter, [](std::size_t count, const Box& box, std::uint64_t seed, Spacing spacing) {
  return scatter(count, box, seed, spacing);
})

ELBOWROOM_ENTRY(RoadNetwork, [](Points sites, const Box& box, double width, std::optional<double> shortest_road) {
  return hold(RoadNetwork(sites, box, width, {shortest_road}));
})
ELBOWROOM_ENTRY(RoadNetwork_parts, [](const RoadNetwork* town) {
  give(town->junctions(), as_numbers<std::uint32_t>(town->roads()), as_numbers<double>(town->boxes()));
})
ELBOWROOM_ENTRY(RoadNetwork_surface, [](const RoadNetwork* town) { return town->surface(); })
ELBOWROOM_ENTRY(RoadNetwork_blocks, [](const RoadNetwork* town) { return town->blocks(); })
ELBOWROOM_ENTRY(RoadNetwork_shortestDrive, [](const RoadNetwork* town, Point from, Point to) {
  const Drive drive = town->shortest_drive(from, to);
  give(drive.path, drive.length);
})

}  // namespace elbowroom::web
