#include "fit_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "drawing/scene.hpp"
#include "dxf/document.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/offset.hpp"
#include "place/obstacle_index.hpp"

namespace elbowroom::cli {
namespace {

/// Filled areas that are not convex come out as their outlines.
Geometry geometry_of(const ObstacleIndex& obstacles) {
  Geometry geometry;
  for (std::uint32_t part = 0; part < obstacles.size(); ++part) {
    const std::span<const Point> corners = obstacles.corners(part);
    const double radius = obstacles.traits(part).radius;
    if (corners.size() > 2) {
      geometry.region.add_polygon(corners);
    } else if (corners.size() == 2) {
      geometry.lines.add(corners);
    } else if (radius > 0) {
      geometry.region.add(offset(Geometry{.points = {corners[0]}}, radius));
    } else {
      geometry.points.push_back(corners[0]);
    }
  }
  return geometry;
}

}  // namespace

void FitCommand::declare_fit(Syntax& syntax, const std::string& shape_help) {
  declare(syntax, "SHAPE", shape_help, shape_);
  declare(syntax, "OBSTACLES", "Points, lines and filled polygons, or a drawing", obstacle_operand_);
  declare(syntax, "--inside", "A container that all of the shape stays in", container_);
  syntax.option("--clearance", "D", "The free margin round the shape (default: 0)", options_.clearance);
  syntax.option("--tolerance", "D", "The overlap that counts as touching; 0 is exact (default: a few rounding steps)",
                options_.tolerance);
  syntax.option("--ignore", "LAYERS", "Things in a drawing that are no obstacle", layers_.ignore).repeatable = true;
  syntax.option("--keep-out", "LAYERS", "Closed shapes in a drawing whose inside is an obstacle", layers_.keep_out)
      .repeatable = true;
  syntax.option("--solid", "LAYERS", "Blocks that are an obstacle by their whole outline", layers_.solid).repeatable =
      true;
  syntax.notes += "\nIn a DXF drawing, text is an obstacle too, and the inside of a closed polyline is free.";
}

void FitCommand::require_no_loose_parts() {
  const Geometry all = shape_.geometry();
  if (all.region.empty() || (all.points.empty() && all.lines.empty())) return;
  // A pattern's notches are drawn on its outline, to the precision of the file.
  const Box box = all.region.bounds();
  const Region cover = offset(all.region, distance(box.min, box.max) / 10000);
  const Geometry loose = difference(Geometry{all.points, all.lines}, Geometry{.region = cover});
  if (loose.empty()) return;
  const Point at = loose.points.empty() ? loose.lines.points()[0] : loose.points[0];
  throw Error(fmt::format("{}: a point or line at ({}, {}) is outside the polygons; `hull --concave` outlines it all",
                          shape_.name(), at.x, at.y));
}

Shape FitCommand::shape_of(const Region& region) const {
  Shape shape(region);
  if (shape.size() == 0) throw Error(shape_.name() + ": a shape has no area");
  return shape;
}

ObstacleList FitCommand::obstacles_of_drawing() {
  const dxf::Document document(obstacle_operand_.bytes(), obstacle_operand_.name());
  LayerRules rules = layer_rules(document, layers_);
  if (const Layers& only = obstacle_operand_.read_options().layers; !only.empty()) {
    const std::vector<bool> wanted = match_layers(document, only, "--layers");
    for (std::size_t layer = 0; layer < rules.size(); ++layer) rules[layer].ignored |= !wanted[layer];
  }
  return Scene(document, document.sheets[0], rules).all_obstacles();
}

const Obstacles& FitCommand::obstacles() {
  if (obstacles_) return *obstacles_;
  if (obstacle_operand_.is_dxf()) return obstacles_.emplace(obstacles_of_drawing());
  if (!layers_.ignore.empty() || !layers_.keep_out.empty() || !layers_.solid.empty())
    throw Error(obstacle_operand_.name() + ": --ignore, --keep-out and --solid need a DXF drawing");
  ObstacleList list;
  for (const Feature& feature : obstacle_operand_.features()) list.add(feature.geometry);
  return obstacles_.emplace(std::move(list));
}

const FitOptions& FitCommand::fit_options() {
  if (options_.clearance < 0) throw Error("--clearance must be 0 or more");
  if (options_.tolerance.value_or(0) < 0) throw Error("--tolerance must be 0 or more");
  if (container_.given() && !options_.inside) options_.inside.emplace(container_.region());
  return options_;
}

Lines FitCommand::guide_of(Operand& operand) {
  Lines guide;
  for (const Feature& feature : operand.features()) {
    const auto& [points, lines, region] = feature.geometry;
    for (std::size_t line = 0; line < lines.size(); ++line) guide.add(lines[line]);
    for (std::size_t ring = 0; ring < region.ring_count(); ++ring) guide.add(region.closed_ring(ring));
  }
  if (guide.empty()) throw Error(operand.name() + ": expected lines or polygons");
  return guide;
}

void FitCommand::draw_obstacles() {
  hide_operands();
  if (container_.given()) picture().add({.region = container_.region()}, {.stroke = "#52606d", .fill = "none"});
  picture().add(obstacle_operand_.is_dxf() ? geometry_of(obstacles().index()) : obstacle_operand_.geometry(),
                {.stroke = "#52606d", .fill = "#9aa5b1", .fill_opacity = 0.6, .width = 1});
}

void FitCommand::draw_collision_space(const Shape& shape) {
  picture().add({.region = collision_space(shape, obstacles(), fit_options())},
                {.stroke = "#b7791f", .fill = "#f6c453", .fill_opacity = 0.15, .width = 1, .dashed = true});
}

void FitCommand::draw_guide(const Shape& shape, const Lines& guide) {
  picture().add({.lines = guide}, {.width = 1, .arrows = true});
  picture().add(free_parts(shape, obstacles(), guide, fit_options()), {.stroke = "#1f9d55", .width = 4});
}

}  // namespace elbowroom::cli
