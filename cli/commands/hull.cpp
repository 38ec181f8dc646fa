#include "commands.hpp"
#include "elbowroom/concave_hull.hpp"
#include "elbowroom/error.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Hull : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"hull",
                  "The convex or concave hull of all features together",
                  {"hull shots.csv", "hull symbol.dxf --concave 0.2 -o outline.svg"},
                  "It is one polygon without holes that covers all points, lines and polygons. Points in a line give a "
                  "line, and one point gives itself."};
    declare(syntax, "A", "The geometry", input_);
    syntax.action("--concave", "RATIO", "From 0, the most concave, to 1, convex (default: 1)",
                  [this](const std::string& typed) {
                    read(typed, ratio_);
                    if (ratio_ < 0 || ratio_ > 1) throw Error("expected a ratio from 0 to 1, not " + typed);
                  });
    return syntax;
  }

  Answer work() override {
    print(Feature{concave_hull(input_.geometry(), ratio_), {}, GeometryType::polygon});
    return Answer::yes;
  }

  Operand input_;
  double ratio_ = 1;
};

}  // namespace

std::unique_ptr<Command> hull_command() { return std::make_unique<Hull>(); }

}  // namespace elbowroom::cli
