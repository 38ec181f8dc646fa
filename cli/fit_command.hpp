// What the commands that fit a shape among obstacles share.
#pragma once

#include "elbowroom/drawing.hpp"
#include "elbowroom/placement.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {

class FitCommand : public GeometryCommand {
 public:
  using GeometryCommand::GeometryCommand;

 protected:
  /// SHAPE and OBSTACLES, --inside, --clearance, --tolerance, and the options for a drawing's layers.
  void declare_fit(Syntax& syntax, const std::string& shape_help);

  [[nodiscard]] Operand& shape_operand() { return shape_; }
  /// Only polygons collide, so this throws if SHAPE has points or lines outside them.
  void require_no_loose_parts();
  /// Throws, and names SHAPE, if the region has no area.
  [[nodiscard]] Shape shape_of(const Region& region) const;
  [[nodiscard]] const Obstacles& obstacles();
  [[nodiscard]] const FitOptions& fit_options();
  /// Its lines, and the rings of its polygons. Throws if there are none.
  [[nodiscard]] static Lines guide_of(Operand& operand);

  /// Draws the obstacles and the container, in place of the operands.
  void draw_obstacles();
  void draw_collision_space(const Shape& shape);
  void draw_guide(const Shape& shape, const Lines& guide);

 private:
  [[nodiscard]] ObstacleList obstacles_of_drawing();

  Operand shape_;
  Operand obstacle_operand_;
  Operand container_;
  DrawingOptions layers_;
  FitOptions options_;
  std::optional<Obstacles> obstacles_;
};

}  // namespace elbowroom::cli
