// Reads points, lines and polygons from well-known text.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

struct Figure {
  enum class Kind : std::uint8_t { point, line, polygon };

  Kind kind = Kind::point;
  /// A point, a line, or a polygon's shell and then its holes, each ending on its first point. None is empty.
  std::vector<std::vector<Point>> paths;
};

/// Whether `text` starts with the name of a geometry, then a space or a bracket.
[[nodiscard]] bool looks_like_wkt(std::string_view text);

/// A figure for each geometry in `text`, and for each part of a MULTI one. Z and M are dropped.
/// `name` stands for the text in messages.
[[nodiscard]] std::vector<Figure> read_wkt(std::string_view text, std::string_view name);

}  // namespace elbowroom
