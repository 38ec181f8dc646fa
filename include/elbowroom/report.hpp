// What became of each text of a drawing.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

enum class Status : std::uint8_t {
  clear,        ///< It overlaps nothing, and stands where it stood.
  overlapping,  ///< From `check`.
  moved,
  placed,
  unresolved,  ///< Existing text stays where it was. A new label is left out.
};

[[nodiscard]] std::string_view name_of(Status status);

/// Something that a text overlaps.
struct Hit {
  std::string type;  ///< The DXF entity type.
  std::string handle;
  std::string layer;
  std::string text;  ///< Its words, if it is a text.
};

/// What a text was taken to mean.
struct Meaning {
  enum class Tie : std::uint8_t {
    none,    ///< A free note.
    point,   ///< It names `anchor`.
    line,    ///< It runs along a line, and slides along it.
    frame,   ///< It stays inside a bubble, tag or table cell.
    leader,  ///< A leader in the drawing ends at it.
    fixed,   ///< It may not move: it is locked, or part of a block, dimension or multileader.
  };

  Tie tie = Tie::none;
  std::optional<Point> anchor;
  std::string owner;                          ///< The handle of the point, block, line, frame or leader.
  std::optional<std::uint32_t> group;         ///< Texts that move as one share the index of the first of them.
  std::optional<std::uint32_t> duplicate_of;  ///< The index of an earlier text with the same words and place.
};

[[nodiscard]] std::string_view name_of(Meaning::Tie tie);

struct LabelReport {
  std::string text;
  std::string handle;  ///< Empty if it has none. For text inside a block or dimension, that of the whole.
  std::string layer;
  std::string layout;  ///< "Model", or the name of a paper space.
  Status status = Status::clear;
  /// Where it now stands, from the start of its baseline, along that first. None if it is not in the drawing.
  std::optional<std::array<Point, 4>> box;
  Point move;  ///< The step that it took.
  std::optional<Segment> leader;
  std::string reason;     ///< Why it is unresolved.
  std::vector<Hit> hits;  ///< The first few things that it still overlaps.
  Meaning meaning;
};

/// How the widths of a text style are known.
struct StyleReport {
  std::string name;
  std::string font;
  std::string widths;  ///< "built-in", "font file", "measured" (from aligned text in the drawing) or "guessed".
  double factor = 1;   ///< The measured width over the guess.
};

struct Report {
  struct Count {
    std::string type;
    std::size_t count = 0;
  };

  std::vector<LabelReport> labels;  ///< In input order: the drawing's texts or, from `label`, the new labels.
  std::vector<StyleReport> styles;  ///< Those in use.
  std::vector<Count> unread;        ///< Visible entities of kinds that are not taken as obstacles.

  [[nodiscard]] std::size_t count(Status status) const;
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string csv() const;
};

}  // namespace elbowroom
