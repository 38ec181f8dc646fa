// The shortest move that parts two shapes, of which one at least is not convex.
#pragma once

#include <optional>

#include "collide/piece_pairs.hpp"

namespace elbowroom::collision {

/// It may end in a slot that fits exactly.
[[nodiscard]] Point way_out(const PiecePairs& pairs);

/// For shapes that touch: a heading that parts them, unless the first is wedged.
[[nodiscard]] std::optional<Point> way_off(const PiecePairs& pairs);

}  // namespace elbowroom::collision
