#include "drawing/kinship.hpp"

#include <algorithm>
#include <cmath>

namespace elbowroom {
namespace {

// Lengths are in heights of the first text.

/// Pieces that a program cut from one line agree this well. Texts that happen to stand side by side do not.
constexpr double exactly = 2e-3;

bool is_digit(char letter) { return '0' <= letter && letter <= '9'; }

std::size_t letter_count(std::string_view words) {
  const auto begins_letter = [](char byte) {
    return byte != ' ' && (static_cast<unsigned char>(byte) & 0xC0U) != 0x80;
  };
  return static_cast<std::size_t>(std::ranges::count_if(words, begins_letter));
}

/// Two texts of one direction, in the frame of the first.
struct Pair {
  const dxf::Text& first;
  const dxf::Text& next;
  std::string_view first_words;
  std::string_view next_words;
  Box own;       // the first's extent
  Box other;     // the next's
  Point start;   // of the next's baseline
  double scale;  // the next's height

  [[nodiscard]] bool duplicate() const {
    const Point low = other.min - own.min;
    const Point high = other.max - own.max;
    return std::max({std::abs(low.x), std::abs(low.y), std::abs(high.x), std::abs(high.y)}) < exactly / 2 &&
           first_words == next_words;
  }

  /// In a font that had to be guessed, a piece may seem to start well before the end of the one before it.
  [[nodiscard]] bool runs_on() const {
    return std::abs(start.y) < exactly && std::abs(scale - 1) < exactly && start.x > 0.45 * own.max.x &&
           start.x < 1.03 * own.max.x + 1.5 && !(is_level(first_words) && is_level(next_words));
  }

  [[nodiscard]] bool superscript_or_subscript() const {
    const bool raised = 0.3 < start.y && start.y < 1.1;
    const bool lowered = -0.6 < start.y && start.y < -0.05;
    return 0.4 < scale && scale < 0.9 && (raised || lowered) && start.x > 0.1 && start.x < own.max.x + 1.2 &&
           letter_count(next_words) <= 2;
  }

  /// `origin_step` is along the line, between the points that the two are aligned on.
  [[nodiscard]] bool next_row(double origin_step) const {
    const double gap = own.min.y - other.max.y;
    if (gap < -0.05 || gap > 1.05 * std::max(scale, 1.0) || scale < 0.6 || scale > 1.7) return false;
    // Words are often lined up by eye. Levels that line up only roughly are separate labels, and so are serial numbers.
    const bool same_layer = first.layer == next.layer;
    if (same_layer && std::ranges::all_of(first_words, is_digit) && std::ranges::all_of(next_words, is_digit)) {
      return false;
    }
    const bool by_eye = same_layer && first.style == next.style && !is_level(first_words) && !is_level(next_words);
    const double miss = std::min({std::abs(origin_step), std::abs(other.min.x - own.min.x),
                                  std::abs(other.centre().x - own.centre().x), std::abs(other.max.x - own.max.x)});
    return by_eye ? miss < 0.6 : std::abs(origin_step) < 0.02 || std::abs(other.centre().x - own.centre().x) < 0.02;
  }
};

}  // namespace

bool is_level(std::string_view words) {
  if (words.starts_with('-') || words.starts_with('+')) words.remove_prefix(1);
  const auto mark = std::ranges::find_if_not(words, is_digit);
  if (mark == words.begin() || words.end() - mark < 2 || (*mark != '.' && *mark != ',')) return false;
  return std::all_of(mark + 1, words.end(), is_digit);
}

Kinship kinship(const Scene& scene, std::span<const Anchoring> anchorings, std::uint32_t first, std::uint32_t next) {
  // The labels of two points are two labels, however they happen to stand.
  const bool sure = anchorings[first].sure && anchorings[next].sure;
  if (sure && anchorings[first].place != anchorings[next].place) return Kinship::none;

  const dxf::Sheet& sheet = scene.sheet();
  const TextBox& a = scene.box(first);
  const TextBox& b = scene.box(next);
  const bool parallel =
      dot(a.along, b.along) > 0 && std::abs(cross(a.along, b.along)) < exactly && a.per_height * b.per_height > 0;
  const Point start = a.local(b.start);
  const double scale = b.height * std::abs(a.per_height);
  const dxf::Text& first_text = sheet.texts[first];
  const dxf::Text& next_text = sheet.texts[next];

  if (parallel) {
    const Pair pair{first_text,
                    next_text,
                    sheet.words(first_text.words),
                    sheet.words(next_text.words),
                    a.extent,
                    {start + b.extent.min * scale, start + b.extent.max * scale},
                    start,
                    scale};
    if (pair.duplicate()) return Kinship::duplicate;

    const bool attributes = first_text.kind == dxf::Text::Kind::attribute && next_text.kind == first_text.kind;
    if (attributes && first_text.entity != next_text.entity) return Kinship::none;

    if (pair.runs_on() || pair.superscript_or_subscript()) return Kinship::piece;
    if (!sure && pair.next_row(a.local(next_text.origin).x - a.local(first_text.origin).x)) return Kinship::row;
  }
  if (scene.rule(first_text.layer).grouped == true && scene.rule(next_text.layer).grouped == true) {
    Box other;
    for (const Point corner : b.world(b.extent)) other.add(a.local(corner));
    if (a.extent.grown(kin_gap).intersects(other)) return Kinship::neighbour;
  }
  return Kinship::none;
}

}  // namespace elbowroom
