#include "elbowroom/minkowski.hpp"

#include "commands.hpp"
#include "elbowroom/error.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Minkowski : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"minkowski",
                  "Every point of A plus every point of B",
                  {"minkowski track.wkt cutter.wkt -o swept.svg", "minkowski sheet.dxf part.wkt --erode"},
                  "One of the two may hold points and lines as well as polygons."};
    declare(syntax, "A", "The geometry", a_);
    declare(syntax, "B", "The shape whose origin goes to every point of A", b_);
    syntax.flag("--erode", "In place of the sum, where the origin of B can go with all of B inside A", erode_);
    return syntax;
  }

  Answer work() override {
    print(erode_ ? eroded() : sum());
    return Answer::yes;
  }

  static bool is_all_area(const Geometry& geometry) { return geometry.points.empty() && geometry.lines.empty(); }

  Region sum() {
    const Geometry a = a_.geometry();
    const Geometry b = b_.geometry();
    if (is_all_area(b)) return minkowski_sum(a, b.region);
    if (is_all_area(a)) return minkowski_sum(b, a.region);
    throw Error(a_.name() + " and " + b_.name() + " both hold points or lines: one must be polygons alone");
  }

  Region eroded() {
    const Region container = a_.region();
    const Geometry shape = b_.geometry();
    if (!is_all_area(shape)) throw Error(b_.name() + ": expected polygons alone, but found points or lines");
    return erosion(container, shape.region);
  }

  Operand a_;
  Operand b_;
  bool erode_ = false;
};

}  // namespace

std::unique_ptr<Command> minkowski_command() { return std::make_unique<Minkowski>(); }

}  // namespace elbowroom::cli
