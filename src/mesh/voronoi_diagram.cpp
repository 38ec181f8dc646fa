#include "core/circle_side.hpp"
#include "core/convex.hpp"
#include "core/disjoint_sets.hpp"
#include "elbowroom/voronoi.hpp"
#include "mesh/dual.hpp"

namespace elbowroom {

VoronoiDiagram voronoi_diagram(const Delaunay& triangulation) {
  constexpr std::uint32_t endless = VoronoiEdge::endless;
  VoronoiDiagram diagram;
  if (triangulation.triangle_count() == 0) {
    const std::vector<std::uint32_t> row = triangulation.hull();
    for (std::size_t i = 1; i < row.size(); ++i) diagram.edges.push_back({row[i - 1], row[i], endless, endless});
    return diagram;
  }

  const mesh::Dual dual(triangulation);
  DisjointSets circles = dual.join_across([&](std::uint32_t edge, std::uint32_t twin) {
    return twin < edge && circle_side(dual.start(edge), dual.start(twin), dual.apex(edge), dual.apex(twin)) == 0;
  });
  std::vector<std::uint32_t> vertex_of(triangulation.triangle_count());
  diagram.vertices.reserve(vertex_of.size());
  for (std::uint32_t triangle = 0; triangle < vertex_of.size(); ++triangle) {
    const std::uint32_t first = circles.find(triangle);
    vertex_of[triangle] = first == triangle ? static_cast<std::uint32_t>(diagram.vertices.size()) : vertex_of[first];
    if (first == triangle) diagram.vertices.push_back(dual.centre(triangle));
  }
  require_finite(diagram.vertices, "a vertex of the Voronoi diagram");

  diagram.edges.reserve(vertex_of.size() + dual.points.size());
  for (std::uint32_t edge = 0; edge < dual.twins.size(); ++edge) {
    const std::uint32_t twin = dual.twins[edge];
    if (twin < edge) continue;
    const std::uint32_t from = vertex_of[edge / 3];
    const std::uint32_t to = twin < dual.twins.size() ? vertex_of[twin / 3] : endless;
    if (from != to) diagram.edges.push_back({dual.sites[mesh::next(edge)], dual.sites[edge], from, to});
  }
  return diagram;
}

}  // namespace elbowroom
