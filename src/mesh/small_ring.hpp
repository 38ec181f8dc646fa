// Most polygons are one short ring. Cutting off its ears and flipping diagonals is several times as quick as
// a mesh of its whole hull.
#pragma once

#include <optional>

#include "elbowroom/triangulation.hpp"

namespace elbowroom::mesh {

/// Nothing unless `region` is one ring of few vertices, which neither repeats one nor touches itself.
[[nodiscard]] std::optional<Triangulation> triangulate_small_ring(const Region& region);

}  // namespace elbowroom::mesh
