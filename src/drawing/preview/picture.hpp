// What both previews show of a layout, before and after.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "drawing/outcome.hpp"

namespace elbowroom::preview {

/// Viewers draw in single precision, which cannot hold map coordinates. So a picture has units of its own, counted
/// from the middle of the content, and so small that whole numbers of them are precise enough.
struct Picture {
  /// Its numbers are also those of the review page.
  enum class Paint : std::uint8_t { line, ring, solid, fill, pattern };

  struct Shape {
    dxf::Range points;
    Paint paint = Paint::line;
    bool same_area = false;  // a further ring of the shape before
    bool added = false;
    double width = 0;
  };
  struct Circle {
    Point centre;
    double radius = 0;
    bool added = false;
  };
  struct Words {
    dxf::Quad quad;  // where it stood before
    Point move;
    dxf::Range characters;
    Status status = Status::clear;
  };
  /// An entry of the report that is not clear, or is a duplicate.
  struct Finding {
    const LabelReport* label = nullptr;
    std::optional<dxf::Quad> box;  // where it stands after
    Point move;
    std::optional<Segment> leader;
    std::optional<Point> anchor;
    Point place;  // its middle, or where it was wanted
    double height = 0;
    bool hidden = false;  // exactly under its original, where drawing it would only thicken that
  };

  std::string name;
  Point origin;            // the place in the drawing of (0, 0)
  double unit = 1;         // in the drawing's units
  Box frame;               // the content, without strays
  double text_height = 0;  // the usual one
  std::vector<Shape> shapes;
  std::vector<Circle> circles;
  std::vector<Words> words;
  std::vector<Finding> findings;
  std::vector<Point> points;
  Explanation explanation;
  std::string characters;

  [[nodiscard]] std::string_view text(const Words& run) const {
    return std::string_view(characters).substr(run.characters.first, run.characters.count);
  }
};

/// The first layout that shows anything, and each other that has findings. They point into `outcome`.
[[nodiscard]] std::vector<Picture> pictures_of(const Outcome::Data& outcome);

/// Whether there is an "after" that differs from the "before".
[[nodiscard]] bool has_changes(const Outcome::Data& outcome);

/// The name of the drawing, without the folders that might say more about its owner than they meant to send.
[[nodiscard]] std::string title_of(const Outcome::Data& outcome);

/// A coordinate as it is written.
[[nodiscard]] inline std::int64_t whole(double value) {
  constexpr double limit = 1e15;
  if (!(value > -limit)) return static_cast<std::int64_t>(-limit);
  return static_cast<std::int64_t>(value > limit ? limit : value + (value < 0 ? -0.5 : 0.5));
}

}  // namespace elbowroom::preview
