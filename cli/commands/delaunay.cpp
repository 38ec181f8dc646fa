#include "commands.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/triangulation.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Triangulate : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"delaunay",
                  "The Delaunay triangles of all features together, a triangle a line",
                  {"delaunay shots.csv", "delaunay survey.dxf --layers SHOTS,KERB -o ground.dxf",
                   "delaunay lake.geojson --interior -o lake.svg"},
                  "Lines and the rings of polygons are constraints: no triangle crosses one. Where two cross, a point "
                  "is added. Points in one line give no triangles."};
    declare(syntax, "A", "Points, lines and polygons", input_);
    syntax.flag("--interior", "Fill only the polygons, not the whole convex hull", interior_);
    return syntax;
  }

  Answer work() override {
    const Geometry geometry = input_.geometry();
    if (interior_ && geometry.region.empty())
      throw Error(input_.name() + " has no polygons, so it has no interior to fill");
    Triangulation whole = interior_ ? triangulate(geometry) : constrained_delaunay(geometry);
    const std::size_t count = whole.triangles.size() / 3;
    print(count, [mesh = std::move(whole)](std::size_t triangle) {
      const auto corner = [&](std::size_t index) { return mesh.points[mesh.triangles[3 * triangle + index]]; };
      return Feature{{.region = {corner(0), corner(1), corner(2)}}, {}, GeometryType::polygon};
    });
    return Answer::yes;
  }

  Operand input_;
  bool interior_ = false;
};

}  // namespace

std::unique_ptr<Command> delaunay_command() { return std::make_unique<Triangulate>(); }

}  // namespace elbowroom::cli
