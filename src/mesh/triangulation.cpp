#include "elbowroom/triangulation.hpp"

#include "mesh/linework.hpp"

namespace elbowroom {
namespace {

using mesh::HalfEdge;

/// `chosen` has a 1 for each triangle to keep. Any beyond its end are left out.
Triangulation part_of(mesh::ConstrainedMesh mesh, std::span<const std::uint8_t> chosen) {
  std::vector<HalfEdge> first_edges(mesh.corners.size() / 3, mesh::no_edge);
  HalfEdge count = 0;
  for (std::size_t triangle = 0; triangle < chosen.size(); ++triangle) {
    if (chosen[triangle] == 0) continue;
    first_edges[triangle] = count;
    count += 3;
  }
  Triangulation result{.points = std::move(mesh.points)};
  result.triangles.reserve(count);
  result.half_edges.reserve(count);
  result.constrained.reserve(count);
  for (HalfEdge edge = 0; edge < 3 * chosen.size(); ++edge) {
    if (chosen[edge / 3] == 0) continue;
    const HalfEdge twin = mesh.twins[edge];
    result.triangles.push_back(mesh.from(edge));
    result.half_edges.push_back(first_edges[twin / 3] == mesh::no_edge ? count : first_edges[twin / 3] + twin % 3);
    result.constrained.push_back(mesh.is_fixed(edge) ? 1 : 0);
  }
  return result;
}

}  // namespace

Triangulation constrained_delaunay(const Geometry& geometry) {
  mesh::ConstrainedMesh mesh = mesh::mesh_of(mesh::linework_of(geometry));
  const std::vector<std::uint8_t> real(mesh::real_edge_count(mesh) / 3, 1);
  return part_of(std::move(mesh), real);
}

Triangulation triangulate(const Geometry& geometry) {
  mesh::ConstrainedMesh mesh = mesh::mesh_of_area(geometry);
  const std::vector<std::uint8_t> enclosed = mesh.enclosed_triangles();
  return part_of(std::move(mesh), enclosed);
}

Triangulation triangulate(const Region& region) { return triangulate(Geometry{.region = region}); }

}  // namespace elbowroom
