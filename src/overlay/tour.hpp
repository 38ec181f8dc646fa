// Relations, read off the places where edges end or cross. Unlike an overlay it makes no new points, so nothing rounds.
#pragma once

#include <cstdint>

#include "overlay/edge_set.hpp"

namespace elbowroom::overlay {

/// What can be found of two shapes, as bits.
enum Finding : std::uint8_t {
  shared_point = 1,
  shared_interior = 2,
  second_sticks_out = 4,  // it has a point that the first has not
};

/// All the findings that show within `window`, and perhaps others that are true. It stops early at any of `enough`.
[[nodiscard]] unsigned tour(const Operand& first, const Operand& second, const Box& window, unsigned enough);

}  // namespace elbowroom::overlay
