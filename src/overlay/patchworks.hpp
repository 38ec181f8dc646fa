// A patchwork is two or more polygons that are linked by the edges that they share.
#pragma once

#include <cstdint>
#include <vector>

#include "overlay/parts.hpp"

namespace elbowroom::overlay {

struct Patchworks {
  std::vector<std::vector<std::uint32_t>> groups;
  std::vector<std::uint32_t> loose;  // the polygons that share no edge
};

/// Each list keeps the order of `members`, which names every polygon once.
[[nodiscard]] Patchworks find_patchworks(const Polygons& polygons, Members members);

}  // namespace elbowroom::overlay
