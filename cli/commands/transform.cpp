#include "elbowroom/transform.hpp"

#include "commands.hpp"
#include "elbowroom/error.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class TransformCommand : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{
        "transform",
        "Mirror, scale, rotate and shift geometry",
        {"transform plot.wkt --rotate 90 --about 10,5", "transform site.geojson --scale 0.3048 -o metres.geojson"},
        "They apply in that order, however they are typed."};
    declare(syntax, "A", "The geometry", input_);
    syntax.option("--mirror", "DEGREES", "Reflect in a line at this angle: 0 swaps up and down", mirror_);
    syntax.option("--scale", "K", "Multiply sizes by this", scale_);
    syntax.option("--rotate", "DEGREES", "Anticlockwise", degrees_);
    syntax.option("--about", "X,Y", "The point that those three leave in place (default: 0,0)", about_);
    syntax.option("--shift", "X,Y", "Move by this step", shift_);
    return syntax;
  }

  Answer work() override {
    if (scale_ == 0) throw Error("--scale 0 would shrink everything to a point");
    const Transform map = (mirror_ ? reflection(direction(*mirror_)) : Transform())
                              .then(Transform::scale(scale_, scale_))
                              .then(Transform::rotate(degrees_))
                              .then(Transform::shift(shift_));
    print_each(input_, [&](const Geometry& geometry) { return transformed(geometry, map, about_); });
    return Answer::yes;
  }

  Operand input_;
  std::optional<double> mirror_;
  double scale_ = 1;
  double degrees_ = 0;
  Point about_;
  Point shift_;
};

}  // namespace

std::unique_ptr<Command> transform_command() { return std::make_unique<TransformCommand>(); }

}  // namespace elbowroom::cli
