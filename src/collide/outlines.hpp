// Questions that the edges of two shapes answer, eight at a time and without the shapes' pieces or radii.
#pragma once

#include "collide/frame.hpp"

namespace elbowroom::collision {

/// Whether two shapes intersect, unless rounding leaves that in doubt. They do if their outlines cross, or else if one
/// point of a ring or line is in the other's area. It is quickest if the first is the smaller. On a yes, `shared` is a
/// point of both, in the coordinates of the second.
[[nodiscard]] Verdict outlines_show_meeting(const Frame& frame, Point& shared);

/// From the first outline to the second where they are nearest, in the coordinates of the second. They do not cross.
[[nodiscard]] Segment shortest_bridge(const Frame& frame);

}  // namespace elbowroom::collision
