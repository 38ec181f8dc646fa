// Long edges side by side, as in a slanted comb. No upright grid parts them, but they have an order to search in.
#pragma once

#include <span>
#include <vector>

#include "polygon/locate/index.hpp"

namespace elbowroom::locating {

/// The posts of a cell's fence, or none unless each edge spans the height of `window` and no two cross.
[[nodiscard]] std::vector<Post> fence_of(const Point* vertices, std::span<const Run> runs, const Box& window);

}  // namespace elbowroom::locating
