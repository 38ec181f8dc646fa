// MTEXT's inline codes, read into measured pieces. Lengths are in the text's own height.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "text/ink.hpp"

namespace elbowroom::text {

/// Paragraphs are set twice: as a CAD program that has the fonts does it, and as a viewer that lacks them does.
enum Reader : std::uint8_t { cad, viewer };

template <class T>
using ByReader = std::array<T, 2>;

enum class Justification : std::uint8_t { by_attachment, left, centre, right, both };

struct TabStop {
  double position = 0;
  double share_before = 0;  // of the words after the tab: 0 for a left stop, 1 for a right one
};

struct ParagraphFormat {
  double first_indent = 0;  // from the left indent
  double left_indent = 0;
  double right_indent = 0;
  double space_before = 0;
  double space_after = 0;
  double line_spacing = 1;
  Justification justification = Justification::by_attachment;
  Slice tab_stops;
};

/// A stretch of one format that is never broken.
struct Piece {
  enum class Kind : std::uint8_t { word, space, tab };

  Kind kind = Kind::word;
  bool inked = false;
  bool stacked = false;
  bool ideographic = false;  // a line may break before it, although no space does
  Slice words;
  double height = 1;       // of its capitals
  double cell_height = 1;  // what it takes of the line, which is more in a stack
  double rise = 0;         // of its baseline in that cell
  double alignment = 0;    // of that cell in the line: 0 at the bottom, 1 at the top
  ByReader<double> advance{};
  ByReader<Ink> ink;
};

struct Paragraph {
  Slice pieces;
  ParagraphFormat format;
  double blank_height = 1;  // if it has no words
  bool ends_column = false;
};

struct Markup {
  std::vector<Piece> pieces;
  std::vector<Paragraph> paragraphs;
  std::vector<TabStop> tab_stops;
  bool formatted = false;  // it has more than line breaks and hard spaces
};

/// Appends the words to `characters`, where the pieces' slices point.
[[nodiscard]] Markup read_markup(const Paragraphs& text, const Fonts& fonts, std::string& characters);

}  // namespace elbowroom::text
