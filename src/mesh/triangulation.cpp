#include "elbowroom/triangulation.hpp"

#include <algorithm>

#include "mesh/linework.hpp"
#include "mesh/small_ring.hpp"
#include "mesh/sweep.hpp"

namespace elbowroom {
namespace {

using mesh::HalfEdge;

/// `chosen` has a 1 for each triangle to keep. Any beyond its end are left out.
Triangulation part_of(mesh::ConstrainedMesh mesh, std::span<const std::uint8_t> chosen) {
  // Which are chosen cannot be guessed, so no loop branches on it.
  std::vector<HalfEdge> first_edges(mesh.corners.size() / 3, mesh::no_edge);
  std::vector<HalfEdge> sources(chosen.size() + 1);
  HalfEdge count = 0;
  for (std::uint32_t triangle = 0; triangle < chosen.size(); ++triangle) {
    first_edges[triangle] = 3 * count | (chosen[triangle] - 1U);
    sources[count] = 3 * triangle;
    count += chosen[triangle];
  }
  const std::size_t size = std::size_t{3} * count;
  Triangulation result{std::move(mesh.points), std::vector<std::uint32_t>(size), std::vector<std::uint32_t>(size),
                       std::vector<std::uint8_t>(size)};
  for (std::size_t edge = 0; edge < size; ++edge) {
    const HalfEdge source = sources[edge / 3] + edge % 3;
    const HalfEdge twin = mesh.twins[source];
    result.triangles[edge] = mesh.from(source);
    result.half_edges[edge] =
        static_cast<HalfEdge>(std::min<std::uint64_t>(std::uint64_t{first_edges[twin / 3]} + twin % 3, size));
    result.constrained[edge] = static_cast<std::uint8_t>(mesh.is_fixed(source));
  }
  return result;
}

Triangulation enclosed_part(const Geometry& geometry) {
  mesh::ConstrainedMesh mesh = mesh::mesh_of_area(geometry);
  const std::vector<std::uint8_t> enclosed = mesh.enclosed_triangles();
  return part_of(std::move(mesh), enclosed);
}

}  // namespace

Triangulation constrained_delaunay(const Geometry& geometry) {
  mesh::ConstrainedMesh mesh = mesh::mesh_of(mesh::linework_of(geometry));
  const std::vector<std::uint8_t> real(mesh::real_edge_count(mesh) / 3, 1);
  return part_of(std::move(mesh), real);
}

Triangulation triangulate(const Geometry& geometry) {
  return geometry.points.empty() && geometry.lines.empty() ? triangulate(geometry.region) : enclosed_part(geometry);
}

Triangulation triangulate(const Region& region) {
  std::optional<Triangulation> mesh = mesh::triangulate_small_ring(region);
  if (!mesh) mesh = mesh::triangulate_by_sweep(region);
  return mesh ? std::move(*mesh) : enclosed_part({.region = region});
}

}  // namespace elbowroom
