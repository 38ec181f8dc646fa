#include "mesh/linework.hpp"

#include <algorithm>

#include "elbowroom/booleans.hpp"
#include "elbowroom/validity.hpp"
#include "mesh/repeats.hpp"
#include "overlay/noder.hpp"

namespace elbowroom::mesh {
namespace {

/// Adds constraints by their coordinates, and a point only if it is new.
class Joiner {
 public:
  Joiner(Linework& linework, std::size_t most_added)
      : linework_(linework), repeats_(linework.points.size() + most_added) {
    for (Vertex vertex = 0; vertex < linework.points.size(); ++vertex)
      repeats_.first_number(linework.points[vertex], vertex);
  }

  void add(std::span<const Point> path, bool is_border) {
    Vertex last = ghost;
    for (const Point point : path) {
      const Vertex vertex = repeats_.first_number(point, static_cast<Vertex>(linework_.points.size()));
      if (vertex == linework_.points.size()) linework_.points.push_back(point);
      if (last != ghost) linework_.constraints.push_back({last, vertex, is_border});
      last = vertex;
    }
  }

 private:
  Linework& linework_;
  Repeats repeats_;
};

/// The noder knows only the paths. It could bend one off a loose point that lies on it, unless that is made a vertex.
void extend_through_vertices(overlay::Paths& paths, const ConstrainedMesh& mesh, const Constraint& constraint) {
  std::vector<Vertex> stops = mesh.trace(constraint.from, constraint.to).vertices;
  std::ranges::sort(stops, [&](Vertex a, Vertex b) { return mesh.points[a] < mesh.points[b]; });
  if (mesh.points[constraint.to] < mesh.points[constraint.from]) std::ranges::reverse(stops);
  for (const Vertex stop : stops) paths.extend(mesh.points[stop]);
}

Linework noded(const Linework& linework, const ConstrainedMesh& mesh) {
  overlay::Paths paths;
  std::vector<bool> are_borders;
  const std::vector<Constraint>& constraints = linework.constraints;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const auto [from, to, is_border] = constraints[i];
    paths.extend(linework.points[from]);
    if (linework.has_loose_points) extend_through_vertices(paths, mesh, constraints[i]);
    paths.extend(linework.points[to]);
    if (i + 1 < constraints.size() && constraints[i + 1].from == to && constraints[i + 1].is_border == is_border)
      continue;
    paths.end_path();
    are_borders.push_back(is_border);
  }
  overlay::Noder().node(paths);

  Linework result{.points = linework.points};
  Joiner joiner(result, paths.points.size());
  for (std::uint32_t path = 0; path < paths.size(); ++path) joiner.add(paths[path], are_borders[path]);
  return result;
}

/// Whether no point is repeated but the last, which closes the ring, and none is on a constraint.
bool is_simple(const ConstrainedMesh& mesh) {
  // With its ghosts, a mesh of n distinct points has 2n - 2 triangles.
  return !mesh.is_split && !mesh.corners.empty() && mesh.corners.size() == 6 * (mesh.points.size() - 2);
}

}  // namespace

void Linework::add(std::span<const Point> paths, std::span<const std::uint32_t> ends, bool are_borders) {
  const auto offset = static_cast<Vertex>(points.size());
  points.insert(points.end(), paths.begin(), paths.end());
  if (constraints.empty()) constraints.reserve(paths.size());
  Vertex vertex = offset;
  for (const std::uint32_t end : ends) {
    for (++vertex; vertex < offset + end; ++vertex) constraints.push_back({vertex - 1, vertex, are_borders});
  }
}

Linework linework_of(const Geometry& geometry) {
  Linework linework{.points = geometry.points, .has_loose_points = !geometry.points.empty()};
  linework.add(geometry.lines.points(), geometry.lines.ends(), false);
  linework.add(geometry.region.points(), geometry.region.ring_ends(), true);
  return linework;
}

ConstrainedMesh mesh_of(const Linework& linework) {
  // Most linework has no crossings, and trying is the cheapest way to find out.
  ConstrainedMesh mesh(linework.points);
  if (mesh.constrain(linework.constraints)) return mesh;
  mesh = mesh_of(noded(linework, mesh));
  mesh.is_noded = true;
  return mesh;
}

ConstrainedMesh mesh_of_area(const Geometry& geometry) {
  Linework linework = linework_of(geometry);
  if (geometry.region.ring_count() == 1 && geometry.lines.empty()) {
    // The mesh of a single ring shows that it is valid, if it neither crosses nor touches itself.
    ConstrainedMesh mesh(linework.points);
    if (mesh.constrain(linework.constraints) && (is_simple(mesh) || is_valid(geometry.region))) return mesh;
  }
  if (!is_valid(geometry.region)) {
    check_points(geometry.points);
    const Region repaired = repair(geometry.region);
    std::erase_if(linework.constraints, [](const Constraint& constraint) { return constraint.is_border; });
    linework.has_loose_points = true;
    Joiner joiner(linework, repaired.points().size());
    for (std::size_t ring = 0; ring < repaired.ring_count(); ++ring) joiner.add(repaired.closed_ring(ring), true);
  }
  return mesh_of(linework);
}

}  // namespace elbowroom::mesh
