// A text in its own frame, where x runs along its baseline and y up its letters.
#pragma once

#include <algorithm>
#include <cmath>

#include "dxf/sheet.hpp"
#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// How far a point lies from a box: 0 inside it.
[[nodiscard]] inline double gap_between(const Box& box, Point p) {
  const Point step{std::max({box.min.x - p.x, p.x - box.max.x, 0.0}),
                   std::max({box.min.y - p.y, p.y - box.max.y, 0.0})};
  return std::sqrt(dot(step, step));
}

[[nodiscard]] inline dxf::Quad corners_of(const Box& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

/// Local coordinates count in text heights from the start of the first baseline, so that one rule of thumb serves
/// text of any size and angle.
struct TextBox {
  Point start;
  Point along;  // of length 1
  double height = 1;
  double per_height = 1;  // 1 / height, negative for mirrored text
  Box extent;             // of the cores, in local coordinates

  TextBox(const dxf::Sheet& sheet, const dxf::Text& text) : along(text.direction), height(text.height) {
    const dxf::Quad& first = sheet.runs[text.runs.first].core;
    start = first[0];
    per_height = (cross(along, first[3] - first[0]) < 0 ? -1 : 1) / height;
    include(sheet, text);
  }

  /// Widens the extent to hold another text.
  void include(const dxf::Sheet& sheet, const dxf::Text& text) {
    for (const dxf::TextRun& run : text.runs.of(sheet.runs)) {
      for (const Point corner : run.core) extent.add(local(corner));
    }
  }

  [[nodiscard]] Point local(Point p) const {
    return {dot(along, p - start) * std::abs(per_height), cross(along, p - start) * per_height};
  }
  [[nodiscard]] Point world_step(Point step) const {
    return along * (step.x * height) + perpendicular(along) * (step.y * std::copysign(height, per_height));
  }
  [[nodiscard]] Point world(Point p) const { return start + world_step(p); }
  [[nodiscard]] dxf::Quad world(const Box& box) const {
    dxf::Quad quad = corners_of(box);
    for (Point& corner : quad) corner = world(corner);
    return quad;
  }

  /// The upright box round the text and a margin in heights.
  [[nodiscard]] Box window(double margin) const { return bounds(world(extent.grown(margin))); }
  /// From the text to a point of the world, in heights.
  [[nodiscard]] double gap_to(Point p) const { return gap_between(extent, local(p)); }
};

}  // namespace elbowroom
