#pragma once

#include <cstdint>

#include "collide/frame.hpp"

namespace elbowroom::collision {

/// Pieces overlap if they share a point that is inside both: for a segment between its ends, and for a point itself.
enum class Relation : std::uint8_t { apart, touching, overlapping };

/// Of a piece of each shape, without their radii. Exact, with the poses applied in real numbers.
[[nodiscard]] Relation relate(const Frame& frame, Corners a, Corners b);

}  // namespace elbowroom::collision
