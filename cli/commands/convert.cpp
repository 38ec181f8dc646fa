#include "commands.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Convert : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"convert",
                  "Write geometry in another format",
                  {"convert parcels.geojson -o parcels.dxf", "convert plan.dxf --layers \"WALL*\" -o walls.svg",
                   "convert shots.txt --columns id,y,x,z,code -o shots.geojson"}};
    declare(syntax, "A", "What to convert", input_);
    return syntax;
  }

  Answer work() override {
    hide_operands();
    print_each(input_, {});
    return Answer::yes;
  }

  Operand input_;
};

}  // namespace

std::unique_ptr<Command> convert_command() { return std::make_unique<Convert>(); }

}  // namespace elbowroom::cli
