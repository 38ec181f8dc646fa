// Separating-axis tests for convex polygons of up to eight corners.
#pragma once

#include "collide/frame.hpp"

namespace elbowroom::collision {

/// Tests all the axes of one pair at once.
[[nodiscard]] Separation separate_in_lanes(const Frame& frame);

[[nodiscard]] inline Rectangle moved(const Rectangle& rectangle, const Motion& motion) {
  return {motion(rectangle.centre), motion.turn(rectangle.heading), rectangle.half};
}

/// Both shapes are small polygons.
[[nodiscard]] inline Separation separate(const Frame& frame) {
  if (frame.a.rectangle && frame.b.rectangle)
    return separate(moved(*frame.a.rectangle, frame.a_to_b), *frame.b.rectangle);
  return separate_in_lanes(frame);
}

}  // namespace elbowroom::collision
