// Whether two texts read as one, by how they stand to each other.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "drawing/anchors.hpp"
#include "drawing/scene.hpp"

namespace elbowroom {

enum class Kinship : std::uint8_t {
  none,
  neighbour,  // on layers that the options keep together
  row,        // the next row of a paragraph, or a room's size under its name
  piece,      // the next piece of a line, or a superscript
  duplicate,
};

/// No kin is further away than this, in heights.
inline constexpr double kin_gap = 1.7;

/// What `next` is to `first`. It is kin if it follows: further along the line, or below.
[[nodiscard]] Kinship kinship(const Scene& scene, std::span<const Anchoring> anchorings, std::uint32_t first,
                              std::uint32_t next);

/// Whether the words are a number with decimals, such as "25.74".
[[nodiscard]] bool is_level(std::string_view words);

}  // namespace elbowroom
