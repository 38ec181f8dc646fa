#pragma once

#include <bit>
#include <cstdint>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// The high bits of the result are well mixed.
[[nodiscard]] inline std::uint64_t mixed(std::uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15; }

/// The same for equal points, 0 and -0 included. Its low bits are well mixed, even for whole numbers.
[[nodiscard]] inline std::uint64_t hash_of(Point p) {
  const std::uint64_t both =
      mixed(mixed(std::bit_cast<std::uint64_t>(p.x + 0.0)) ^ std::bit_cast<std::uint64_t>(p.y + 0.0));
  return both ^ both >> 32;
}

}  // namespace elbowroom
