// Changes to a drawing, which are spliced into its bytes.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom::dxf {

class Document;

/// A TEXT in its style's width factor and slant. Each further line of `words` is a further TEXT below.
struct NewText {
  std::string words;  // UTF-8; it reads as typed, whatever it holds
  Point at;           // the start of the first baseline
  double height = 1;
  double angle = 0;
  std::uint32_t style = 0;  // in Document::styles
};

struct NewLine {
  Segment segment;
};

struct NewPolyline {
  std::vector<Point> points;
  bool closed = false;
};

/// An INSERT, with `words` as its first attribute and the others as the block defines them.
struct NewInsert {
  std::uint32_t block = 0;  // in Document::block_names
  std::string words;
  Point at;
  double angle = 0;
  double scale = 1;
};

struct Edits {
  struct Move {
    std::uint32_t record = 0;  // Text::record
    Point step;                // in the world
  };
  struct Addition {
    std::uint32_t sheet = 0;  // in Document::sheets
    std::string layer;        // UTF-8; it is put in the layer table if it is not there
    std::variant<NewText, NewLine, NewPolyline, NewInsert> entity;
  };

  std::vector<Move> moves;  // in any order; those of one record add up
  std::vector<Addition> additions;

  void move(std::uint32_t record, Point step) { moves.push_back({record, step}); }
  /// Returns its index in `additions`.
  template <class NewEntity>
  std::size_t add(std::uint32_t sheet, std::string layer, NewEntity entity) {
    additions.push_back({sheet, std::move(layer), std::move(entity)});
    return additions.size() - 1;
  }
};

/// The edited file, in the version, code page and number format of the original, all other bytes of which it keeps.
/// Throws for a layer name that DXF forbids, and for an addition to a layer that is frozen or off.
[[nodiscard]] std::string apply(const Document& document, const Edits& edits);

/// The handle that `apply` gives to the first entity of each addition. They are empty in a file that has no handles.
[[nodiscard]] std::vector<std::string> added_handles(const Document& document, const Edits& edits);

}  // namespace elbowroom::dxf
