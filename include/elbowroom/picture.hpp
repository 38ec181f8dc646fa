// SVG pictures of geometry. Link with elbowroom::drawing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// Colours are those of CSS. Sizes are in pixels, so they do not depend on the geometry's units.
struct Style {
  std::string stroke = "#1d5fa8";  ///< Of lines, outlines, points and labels.
  std::string fill = "#4c94e0";    ///< Of polygons, or "none".
  double fill_opacity = 0.35;
  double width = 1.5;
  double point_radius = 3.5;  ///< Less where points are crowded.
  bool dashed = false;
  bool arrows = false;  ///< At the end of each line.

  /// For the input that a result is drawn over. Each number gives another tint.
  [[nodiscard]] static Style faint(std::size_t number = 0);
  /// For the one thing to look at.
  [[nodiscard]] static Style accent() { return {.stroke = "#d1342f", .fill = "#f0736a", .width = 2}; }
};

/// Layers of geometry, each over the one before, with y up. It is as precise at map coordinates as at the origin.
///
///     Picture picture;
///     picture.add({.region = land});
///     picture.add({.points = wells}, Style::accent());
///     std::cout << picture.svg();
class Picture {
 public:
  void add(Geometry geometry, Style style = {});
  /// Geometries that share a style.
  void add_all(std::vector<Geometry> geometries, Style style = {});
  /// Puts the layers and labels of `other` on top.
  void add_picture(Picture other);
  /// Text beside a point, over all layers.
  void label(Point at, std::string text, std::string colour = "#1f2933");
  /// Shows this part of the plane, rather than all that was added.
  void frame(const Box& box) { frame_ = box; }

  /// `size` is the longer side in pixels.
  [[nodiscard]] std::string svg(double size = 800) const;

 private:
  struct Layer {
    std::vector<Geometry> geometries;
    Style style;
  };
  struct Label {
    Point at;
    std::string text;
    std::string colour;
  };

  std::vector<Layer> layers_;
  std::vector<Label> labels_;
  std::optional<Box> frame_;
};

}  // namespace elbowroom
