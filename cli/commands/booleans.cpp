#include "elbowroom/booleans.hpp"

#include "commands.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Boolean : public GeometryCommand {
 public:
  using Operation = Geometry (*)(const Geometry&, const Geometry&);

  Boolean(Operation operation, Syntax syntax) : operation_(operation), syntax_(std::move(syntax)) {}

 private:
  Syntax describe() override {
    Syntax syntax = syntax_;
    syntax.notes = "All features of an operand are one shape, which may hold areas, lines and points.";
    declare(syntax, "A", "The first shape", a_);
    declare(syntax, "B", "The second shape", b_).required = syntax.name != "union";
    return syntax;
  }

  Answer work() override {
    const Geometry a = a_.geometry();
    print(Feature{operation_(a, b_.geometry()), {}, GeometryType::polygon});
    return Answer::yes;
  }

  Operation operation_;
  Syntax syntax_;
  Operand a_;
  Operand b_;
};

std::unique_ptr<Command> boolean(Boolean::Operation operation, Syntax syntax) {
  return std::make_unique<Boolean>(operation, std::move(syntax));
}

}  // namespace

std::unique_ptr<Command> union_command() {
  return boolean(union_of, {"union",
                            "All that is in A or B, as one shape",
                            {"union parcels.geojson -o estate.geojson", "union house.wkt porch.wkt"}});
}

std::unique_ptr<Command> intersection_command() {
  return boolean(intersection, {"intersection", "What is in both A and B", {"intersection roads.geojson county.wkt"}});
}

std::unique_ptr<Command> difference_command() {
  return boolean(difference,
                 {"difference", "What is in A and not in B", {"difference plot.wkt house.wkt -o yard.svg"}});
}

std::unique_ptr<Command> xor_command() {
  return boolean(symmetric_difference, {"xor", "What is in A or B, but not in both", {"xor before.wkt after.wkt"}});
}

}  // namespace elbowroom::cli
