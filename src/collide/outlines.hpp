#pragma once

#include <optional>

#include "collide/frame.hpp"

namespace elbowroom::collision {

/// Whether two shapes intersect, without their radii, unless rounding leaves that in doubt. They do if their outlines
/// cross, or else if one point of a ring or line is in the other's area. It is quickest if the first is the smaller.
[[nodiscard]] std::optional<bool> outlines_show_meeting(const Frame& frame);

}  // namespace elbowroom::collision
