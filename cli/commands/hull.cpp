#include "commands.hpp"
#include "elbowroom/convex_hull.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Hull : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"hull",
                  "The convex hull of all features together",
                  {"hull shots.csv", "hull shots.csv -o hull.svg"},
                  "Points in a line give a line, and one point gives itself."};
    declare(syntax, "A", "The geometry", input_);
    return syntax;
  }

  Answer work() override {
    print(Feature{convex_hull(Geometry{.points = input_.vertices()}), {}, GeometryType::polygon});
    return Answer::yes;
  }

  Operand input_;
};

}  // namespace

std::unique_ptr<Command> hull_command() { return std::make_unique<Hull>(); }

}  // namespace elbowroom::cli
