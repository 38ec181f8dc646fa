// Most regions are one short ring, which can be shown to be valid in less time than the engine takes to start.
#pragma once

#include <span>

#include "elbowroom/primitives.hpp"

namespace elbowroom::overlay {

/// Whether a closed ring, which `box` bounds, plainly does not meet itself. It is sure when it says yes.
[[nodiscard]] bool is_plainly_simple(std::span<const Point> ring, const Box& box);

}  // namespace elbowroom::overlay
