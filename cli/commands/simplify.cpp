#include "elbowroom/simplify.hpp"

#include "commands.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Simplify : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"simplify",
                  "Draw each feature with fewer vertices, and keep it valid",
                  {"simplify coast.geojson --tolerance 0.01 -o coarse.geojson",
                   "simplify obstacles.wkt --tolerance 0.5 --grow-only"},
                  "Each feature is simplified by itself, so a border that two share may come apart."};
    declare(syntax, "A", "The geometry", input_);
    syntax.option("--tolerance", "D", "How far the outline may move", tolerance_).required = true;
    syntax.flag("--grow-only", "Each area covers all that it did", options_.grow_only);
    return syntax;
  }

  Answer work() override {
    print_each(input_, [&](const Geometry& geometry) { return simplify(geometry, tolerance_, options_); });
    return Answer::yes;
  }

  Operand input_;
  double tolerance_ = 0;
  SimplifyOptions options_;
};

}  // namespace

std::unique_ptr<Command> simplify_command() { return std::make_unique<Simplify>(); }

}  // namespace elbowroom::cli
