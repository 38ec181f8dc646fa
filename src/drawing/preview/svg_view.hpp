// Draws one view of a picture as SVG elements.
#pragma once

#include <string_view>

#include "drawing/preview/picture.hpp"
#include "formats/text_writer.hpp"

namespace elbowroom::preview {

/// The classes that the elements use.
extern const std::string_view svg_styles;

/// A part of a picture. Its elements count from the top left corner of `box`, downwards, in the picture's units.
class SvgView {
 public:
  /// `pixel` is the size of one, in the picture's units.
  SvgView(const Picture& picture, const Box& box, double pixel) : picture_(picture), box_(box), pixel_(pixel) {}

  /// What is the same before and after.
  void write_background(TextWriter& out) const;
  void write_before(TextWriter& out) const;
  void write_after(TextWriter& out) const;
  /// Rings the places of new labels that found no room.
  void write_left_out(TextWriter& out) const;
  /// The outline of another view, with its letter.
  void write_inset(TextWriter& out, const Box& inset, char letter) const;

  /// The width of a plain line.
  [[nodiscard]] double stroke_width() const;

 private:
  void write_point(TextWriter& out, char command, Point point) const;
  void write_points(TextWriter& out, std::span<const Point> points, bool closed) const;
  void write_circle(TextWriter& out, Point centre, double radius) const;
  void write_shapes(TextWriter& out, bool added) const;
  void write_words(TextWriter& out, Status status, bool after) const;
  void write_marks(TextWriter& out, Status status, bool after) const;
  /// Points out findings that are too small to notice.
  void write_spots(TextWriter& out, Status status, bool after) const;
  void write_moves(TextWriter& out) const;
  void write_explanation(TextWriter& out) const;

  const Picture& picture_;
  Box box_;
  double pixel_;
};

}  // namespace elbowroom::preview
