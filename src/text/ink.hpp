// From measured words to the boxes of a run: the part that single lines and paragraphs share.
#pragma once

#include <algorithm>
#include <cmath>

#include "text/face.hpp"
#include "text/layout.hpp"

namespace elbowroom::text {

// The stand-in font's lower-case letters, by which some viewers centre text.
inline constexpr double stand_in_x_height = 1082.0 / 1409;

[[nodiscard]] inline double positive_or(double value, double otherwise) {
  return value > 0 && value < infinity ? value : otherwise;
}

[[nodiscard]] inline bool is_absent(const Font& font) {
  return font.widths == Widths::guessed || font.widths == Widths::measured;
}

/// How far the top of an oblique letter leans, over its height. CAD programs allow 85 degrees either way.
[[nodiscard]] inline double shear_of(double degrees) {
  if (degrees == 0 || !std::isfinite(degrees)) return 0;
  constexpr double steepest = 11.43;
  const Point lean = direction(degrees);
  return std::clamp(lean.y / lean.x, -steepest, steepest);
}

/// Words as they are set, from a pen that starts at (0, 0).
struct Ink {
  double left = 0;  // of the core, on the baseline
  double right = 0;
  double shear = 0;
  Box room;
};

struct Setting {
  double width = 1;   // what one cap height of the face comes to, along the baseline
  double height = 1;  // and across it
  double shear = 0;
  bool underlined = false;
  bool overlined = false;
};

/// `extent` is not blank.
[[nodiscard]] inline Ink set(const Extent& extent, const Font& font, const Setting& setting) {
  double left = extent.left;
  double right = extent.right;
  if (is_absent(font)) {
    // The margins of the stand-in's letters say little of another font's, so allow only what nearly all have.
    constexpr double least_margin = 0.04;
    left = std::min(left, extent.start + least_margin);
    right = std::max(right, extent.end - least_margin);
  }
  Box room{{std::min(left, extent.start), std::min(extent.bottom, 0.0)},
           {std::max(right, extent.end), std::max(extent.top, 1.0)}};
  constexpr double rule_offset = 0.25;
  if (setting.underlined) room.add({{0, -rule_offset}, {extent.advance, 0}});
  if (setting.overlined) room.add({{0, 0}, {extent.advance, 1 + rule_offset}});

  // An italic leans about the middle of its lower-case letters, and oblique text about its baseline.
  constexpr double italic_pivot = 0.4;
  const double slant = font.face->traits().slant * setting.width;
  const double shift = -italic_pivot * slant;
  const double lean = setting.shear * setting.height + slant;
  const auto [least, most] = std::minmax({room.min.y * lean, room.max.y * lean});
  return {left * setting.width + shift,
          right * setting.width + shift,
          lean / setting.height,
          {{room.min.x * setting.width + shift + least, room.min.y * setting.height},
           {room.max.x * setting.width + shift + most, room.max.y * setting.height}}};
}

/// `core` is upright, and leans by `shear` about its baseline.
[[nodiscard]] inline Run make_run(const Box& core, double shear, const Box& room, const Transform& place, Slice words) {
  const auto quad = [&place](const Box& box, double lean) {
    return Quad{place(box.min), place({box.max.x, box.min.y}), place({box.max.x + lean, box.max.y}),
                place({box.min.x + lean, box.max.y})};
  };
  return {quad(core, shear * core.height()), quad(room, 0), words};
}

[[nodiscard]] inline Slice slice(std::size_t first, std::size_t end) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end - first)};
}

}  // namespace elbowroom::text
