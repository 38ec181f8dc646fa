// What measuring and writing must agree on, so that a new label is drawn as it was measured.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dxf/painter.hpp"

namespace elbowroom::dxf {

/// One TEXT of a `NewText`.
struct NewTextLine {
  std::string content;  // escaped
  double drop = 0;      // below the first baseline, in heights
};

/// Blank lines keep their room, but are left out.
[[nodiscard]] std::vector<NewTextLine> lines_of(std::string_view words);

/// The attributes of a `NewInsert`. Throws as `Document::flatten_block` does.
[[nodiscard]] std::vector<AttributeValue> attribute_values(const Document& document, std::uint32_t block,
                                                           std::string_view words);

/// The bytes of an empty R2010 drawing.
[[nodiscard]] std::string blank_drawing();

}  // namespace elbowroom::dxf
