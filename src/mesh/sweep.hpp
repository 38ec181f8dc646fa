// A region's own triangles are half of those of its hull, and one sweep both finds them and shows that its rings do not
// cross. That is two or three times as quick as a mesh of the hull.
#pragma once

#include <optional>

#include "elbowroom/triangulation.hpp"

namespace elbowroom::mesh {

/// Nothing if a ring meets itself, if rings meet but at shared vertices, or if they are not nested as their roles say.
/// Nothing, too, for the shapes that would take a sweep more than linear time.
[[nodiscard]] std::optional<Triangulation> triangulate_by_sweep(const Region& region);

}  // namespace elbowroom::mesh
