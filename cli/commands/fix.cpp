#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "drawing_command.hpp"

namespace elbowroom::cli {
namespace {

class Fix : public DrawingCommand {
  Syntax syntax() override {
    Syntax syntax{"fix",
                  "Move the texts that overlap something, and change nothing else",
                  {"fix plan.dxf -o clean.dxf --preview review.html",
                   "fix survey.dxf -o clean.dxf --move \"LEVELS,POINT*\" --keep-out BUILDINGS --no-leaders"},
                  fmt::format("{}\nExit 1 if a text is unresolved. It stays where it was.", lengths_and_layers)};
    syntax.operand("DRAWING", "A DXF file, or - for standard input", input_);
    syntax.parameters.back().required = true;
    declare_outputs(syntax, "Where the mended drawing goes (default: standard output)");
    declare_movable(syntax);
    declare_obstacles(syntax);
    declare_search(syntax);
    return syntax;
  }

  Answer run() override {
    plan_drawing_outputs();
    const Report& report = carry_out(fix);
    const std::size_t unresolved = report.count(Status::unresolved);
    summarise(fmt::format("{}: {} moved{}, {} unresolved, {} clear", counted(report.labels.size(), "text"),
                          report.count(Status::moved), leaders_note(), unresolved, report.count(Status::clear)));
    return unresolved == 0 ? Answer::yes : Answer::no;
  }
};

}  // namespace

std::unique_ptr<Command> fix_command() { return std::make_unique<Fix>(); }

}  // namespace elbowroom::cli
