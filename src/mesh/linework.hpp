// From lines and rings to a mesh that follows them.
#pragma once

#include <span>
#include <vector>

#include "elbowroom/region.hpp"
#include "mesh/constrained_mesh.hpp"

namespace elbowroom::mesh {

struct Linework {
  std::vector<Point> points;
  std::vector<Constraint> constraints;
  bool has_loose_points = false;  ///< Whether some may be the end of no constraint.

  /// Appends paths, in the form that `Lines` and `Region` hold them.
  void add(std::span<const Point> paths, std::span<const std::uint32_t> ends, bool are_borders);
};

/// Its points, lines and rings, in that order. The rings are borders.
[[nodiscard]] Linework linework_of(const Geometry& geometry);

/// The mesh's points start with those of `linework`. Where constraints cross, they are noded, and the crossings follow.
[[nodiscard]] ConstrainedMesh mesh_of(const Linework& linework);

/// A mesh whose `enclosed_triangles` tile the region of `geometry`, valid or not. Its points start as those above do.
[[nodiscard]] ConstrainedMesh mesh_of_area(const Geometry& geometry);

}  // namespace elbowroom::mesh
