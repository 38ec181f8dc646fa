// What a new label draws, and the room that it needs, before it has a place.
#pragma once

#include <cstdint>
#include <string>

#include "dxf/document.hpp"
#include "dxf/edits.hpp"
#include "elbowroom/drawing.hpp"
#include "elbowroom/placement.hpp"

namespace elbowroom {

/// Where a stamp's origin goes, and how far it is turned about that.
struct Stance {
  Point position;
  double angle = 0;

  [[nodiscard]] Transform transform() const { return Transform::rotate(angle).then(Transform::shift(position)); }
};

/// A text, a block or a reserved box. It is level, with its origin in the middle of its room.
class Stamp {
 public:
  /// `usual_height` serves where the label gives none. Throws if the label would show nothing.
  Stamp(const dxf::Document& document, const NewLabel& label, double usual_height);

  /// What a length in text heights is measured by.
  [[nodiscard]] double height() const { return height_; }
  /// Its room, turned about its origin.
  [[nodiscard]] Shape shape(double angle) const { return shape_.transformed(Transform::rotate(angle)); }
  /// The corners of its letters, or else of its room.
  [[nodiscard]] dxf::Quad box(const Stance& pose) const;
  /// Returns the index of the addition.
  std::size_t draw(const Stance& pose, const std::string& layer, dxf::Edits& edits) const;

 private:
  void set_text(const dxf::Document& document, const NewLabel& label);
  void set_block(const dxf::Document& document, const NewLabel& label);

  double height_;
  Shape shape_;
  Box box_;
  std::variant<std::monostate, dxf::NewText, dxf::NewInsert> content_;
};

}  // namespace elbowroom
