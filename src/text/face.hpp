// The measurements of one typeface. Every length here is in cap heights.
#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "elbowroom/primitives.hpp"
#include "text/fonts.hpp"

namespace elbowroom::text {

/// Its ink lies from `left` to `right` of the pen, and from `bottom` to `top` of the baseline.
struct Glyph {
  float advance = 0;
  float left = 0;
  float right = 0;
  float bottom = 0;
  float top = 0;

  [[nodiscard]] bool blank() const { return left == right && bottom == top; }
};

using Glyphs = std::vector<std::pair<char32_t, Glyph>>;

class Face {
 public:
  struct Traits {
    double em = 1;
    double descent = 0;    // how far bottom alignment lifts the baseline
    double slant = 0;      // of an italic whose glyphs were measured upright
    bool strokes = false;  // an SHX font, which is aligned by its ink and not by its advance
  };

  /// Characters that `glyphs` lacks come from `substitute` or, without one, from a rule of thumb.
  Face(Glyphs glyphs, const Traits& traits, const Face* substitute = nullptr);

  [[nodiscard]] Glyph operator[](char32_t character) const {
    return character < ascii_.size() ? ascii_[character] : look_up(character);
  }
  [[nodiscard]] const Traits& traits() const { return traits_; }

 private:
  [[nodiscard]] Glyph look_up(char32_t character) const;

  Glyphs glyphs_;  // sorted
  Traits traits_;
  const Face* substitute_;
  std::array<Glyph, 128> ascii_;
};

/// What a string takes up, from a pen that starts at 0 on the baseline.
struct Extent {
  double advance = 0;
  double left = infinity;  // of the ink
  double right = -infinity;
  double bottom = infinity;
  double top = -infinity;
  double start = 0;  // the pen before the first glyph that has ink
  double end = 0;    // and after the last

  [[nodiscard]] bool blank() const { return left > right; }
};

/// `words` has no codes. `tracking` is a factor on the step from each letter to the next.
[[nodiscard]] Extent measure(const Face& face, std::string_view words, double tracking = 1);

/// What a viewer draws with when it lacks a font: Liberation Sans.
[[nodiscard]] const Face& stand_in();

/// The built-in font for a name in lower case, without extension, blanks or dashes; or else a guess.
[[nodiscard]] Font built_in_font(std::string_view key, bool bold, bool italic);

}  // namespace elbowroom::text
