#include "mesh/mesh.hpp"

#include <algorithm>

#include "core/compact.hpp"
#include "mesh/inserter.hpp"

namespace elbowroom::mesh {

void Mesh::swap_triangles(HalfEdge a, HalfEdge b) {
  for (HalfEdge k = 0; k < 3; ++k) {
    std::swap(corners[a + k], corners[b + k]);
    std::swap(twins[a + k], twins[b + k]);
  }
  const auto moved = [&](HalfEdge edge) { return edge - a < 3 ? edge - a + b : edge - b < 3 ? edge - b + a : edge; };
  const auto edge_at = [&](HalfEdge k) { return k < 3 ? a + k : b + k - 3; };
  for (HalfEdge k = 0; k < 6; ++k) twins[edge_at(k)] = moved(twins[edge_at(k)]);
  for (HalfEdge k = 0; k < 6; ++k) {
    const HalfEdge edge = edge_at(k);
    twins[twins[edge]] = edge;
    if (!compact && corners[edge] != ghost) leaving[corners[edge]] = edge;
  }
}

HalfEdge real_edge_count(const Mesh& mesh) {
  HalfEdge low = 0;
  for (auto high = static_cast<HalfEdge>(mesh.corners.size() / 3); low < high;) {
    const HalfEdge middle = (low + high) / 2;
    if (mesh.is_ghost(3 * middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return 3 * low;
}

std::vector<Vertex> sorted_originals(const Mesh& mesh) {
  std::vector<Vertex> sorted;
  for (Vertex vertex = 0; vertex < mesh.points.size(); ++vertex) {
    if (mesh.originals[vertex] == vertex) sorted.push_back(vertex);
  }
  std::sort(sorted.begin(), sorted.end(), [&](Vertex a, Vertex b) { return mesh.points[a] < mesh.points[b]; });
  return sorted;
}

HalfEdge insert(Mesh& mesh, Vertex vertex, HalfEdge start, HalfEdge real) {
  const auto room = static_cast<HalfEdge>(mesh.corners.size());
  const auto resize = [&](std::size_t size) {
    mesh.corners.resize(size);
    mesh.twins.resize(size);
  };
  resize(room + 6);
  mesh.originals[vertex] = vertex;
  mesh.leaving[vertex] = no_edge;
  Inserter inserter(mesh);
  inserter.insert(vertex, start, room);
  const std::span<const HalfEdge> made = inserter.made();
  if (made.empty()) resize(room);

  // Only the new triangles can be out of place, and the first ghosts, which must give way to them.
  HalfEdge now_real = real;
  for (const HalfEdge slot : made) now_real += (mesh.is_ghost(slot) ? 0 : 3) - (slot < real ? 3 : 0);
  std::size_t tried = 0;
  const auto next_stray_ghost = [&] {
    for (;; ++tried) {
      const HalfEdge slot = tried < made.size() ? made[tried] : real + 3 * static_cast<HalfEdge>(tried - made.size());
      if (slot < now_real && mesh.is_ghost(slot)) return slot;
    }
  };
  for (const HalfEdge slot : made) {
    if (slot >= now_real && !mesh.is_ghost(slot)) mesh.swap_triangles(next_stray_ghost(), slot);
  }
  return now_real;
}

}  // namespace elbowroom::mesh
