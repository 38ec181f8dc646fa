#include "choice.hpp"
#include "commands.hpp"
#include "elbowroom/booleans.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Repair : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"repair",
                  "Make polygons valid",
                  {"repair outline.wkt", "repair parcels.geojson --each -o valid.geojson",
                   "repair letters.dxf --fill-rule even-odd"},
                  "By default each ring fills whichever way it runs, holes are cut from their shell, and parts are "
                  "united.\nLines and points are kept."};
    declare(syntax, "A", "The geometry", input_);
    add_choice<FillRule>(
        syntax, "--fill-rule", "Fill all rings together by this rule, whether they are shells or holes", rule_,
        {{"even-odd", FillRule::even_odd}, {"non-zero", FillRule::non_zero}, {"positive", FillRule::positive}});
    syntax.flag("--each", "Keep the features apart, with their properties", each_);
    return syntax;
  }

  Answer work() override {
    const auto mend = [&](const Geometry& shape) {
      return rule_ ? repair(Geometry{shape.points, shape.lines, fill(shape.region, *rule_)}) : repair(shape);
    };
    each_ ? print_each(input_, mend) : print(Feature{mend(input_.geometry()), {}, GeometryType::polygon});
    return Answer::yes;
  }

  Operand input_;
  std::optional<FillRule> rule_;
  bool each_ = false;
};

}  // namespace

std::unique_ptr<Command> repair_command() { return std::make_unique<Repair>(); }

}  // namespace elbowroom::cli
