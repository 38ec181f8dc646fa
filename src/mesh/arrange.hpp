#pragma once

#include <cstddef>

#include "mesh/mesh.hpp"

namespace elbowroom::mesh {

/// Among the triangles whose first half-edges are `slot(0)` to `slot(count - 1)`, moves those that are `unwanted` to
/// the last slots. Returns how many stay before them.
template <class Slot, class Unwanted>
std::size_t move_last(Mesh& mesh, std::size_t count, const Slot& slot, const Unwanted& unwanted) {
  for (std::size_t i = 0; i < count; ++i) {
    if (!unwanted(slot(i))) continue;
    while (--count > i && unwanted(slot(count))) {
    }
    if (count > i) mesh.swap_triangles(slot(i), slot(count));
  }
  return count;
}

}  // namespace elbowroom::mesh
