#include "text/face.hpp"

#include <algorithm>

#include "text/codes.hpp"

namespace elbowroom::text {
namespace {

/// For a character that a face lacks, and that a CAD program takes from some other font.
Glyph rule_of_thumb(char32_t c, float em) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (within(0x200B, 0x200F) || within(0x202A, 0x202E) || within(0x2060, 0x206F) || within(0xFE00, 0xFE0F) ||
      c == 0xFEFF) {
    return {};
  }
  // Combining marks stand over or under the letter before them.
  if (within(0x316, 0x333) || within(0x5B0, 0x5BD)) return {0, -0.3F * em, -0.1F * em, -0.35F, 0};
  if (within(0x300, 0x36F) || within(0x483, 0x489) || within(0x64B, 0x65F) || within(0x1AB0, 0x1AFF) ||
      within(0x1DC0, 0x1DFF) || within(0x20D0, 0x20FF) || within(0xFE20, 0xFE2F) || within(0x3099, 0x309A)) {
    return {0, -0.3F * em, -0.1F * em, 1, 1.4F};
  }
  if (c == 0x3000) return {em};
  if (is_full_width(c)) return {em, 0.03F * em, 0.97F * em, -0.13F * em, 0.86F * em};
  const float advance = (within(0xFF61, 0xFFDC) ? 0.5F : 0.75F) * em;
  return {advance, 0.05F * advance, 0.95F * advance, -0.3F, 1.1F};
}

}  // namespace

Face::Face(Glyphs glyphs, const Traits& traits, const Face* substitute)
    : glyphs_(std::move(glyphs)), traits_(traits), substitute_(substitute) {
  std::ranges::stable_sort(glyphs_, {}, &Glyphs::value_type::first);
  for (char32_t c = 0; c < ascii_.size(); ++c) ascii_[c] = look_up(is_control(c) ? ' ' : c);
}

Glyph Face::look_up(char32_t character) const {
  const auto found = std::ranges::lower_bound(glyphs_, character, {}, &Glyphs::value_type::first);
  if (found != glyphs_.end() && found->first == character) return found->second;
  return substitute_ != nullptr ? (*substitute_)[character] : rule_of_thumb(character, static_cast<float>(traits_.em));
}

Extent measure(const Face& face, std::string_view words, double tracking) {
  Extent extent;
  double pen = 0;
  while (!words.empty()) {
    char32_t character = static_cast<unsigned char>(words.front());
    if (character < 0x80) {
      words.remove_prefix(1);
    } else {
      character = take_utf8(words);
    }
    const Glyph glyph = face[character];
    if (!glyph.blank()) {
      if (extent.blank()) extent.start = pen;
      extent.left = std::min(extent.left, pen + glyph.left);
      extent.right = std::max(extent.right, pen + glyph.right);
      extent.bottom = std::min<double>(extent.bottom, glyph.bottom);
      extent.top = std::max<double>(extent.top, glyph.top);
      extent.end = pen + glyph.advance;
    }
    pen += glyph.advance * tracking;
  }
  extent.advance = pen;
  return extent;
}

}  // namespace elbowroom::text
