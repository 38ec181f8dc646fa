#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "drawing_command.hpp"
#include "formats/text_writer.hpp"

namespace elbowroom::cli {
namespace {

void write_thing(TextWriter& out, std::string_view text, std::string_view handle, std::string_view layer) {
  if (!text.empty()) out << '"' << OneLine{text} << "\" ";
  out << '(';
  if (!handle.empty()) out << OneLine{handle} << ' ';
  out << "on " << OneLine{layer} << ')';
}

/// A line for each text that overlaps something.
void list_overlaps(TextWriter& all, const Report& report) {
  all.each(report.labels.size(), [&](TextWriter& out, std::size_t i) {
    const LabelReport& label = report.labels[i];
    if (label.status != Status::overlapping) return;
    write_thing(out, label.text, label.handle, label.layer);
    if (label.box) out << " at " << label.box->front().x << ',' << label.box->front().y;
    if (label.layout != "Model") out << " in " << OneLine{label.layout};
    out << " overlaps";
    for (const Hit& hit : label.hits) {
      out << (&hit == label.hits.data() ? " " : ", ") << OneLine{hit.type} << ' ';
      write_thing(out, hit.text, hit.handle, hit.layer);
    }
    out << '\n';
  });
}

class Check : public DrawingCommand {
  Syntax syntax() override {
    Syntax syntax{"check",
                  "List the texts of a drawing that overlap something",
                  {"check plan.dxf", "check plan.dxf --ignore \"GRID,HATCH*\" --preview overlaps.html"},
                  "LAYERS takes commas and *, in any letter case.\nExit 1 if anything overlaps."};
    syntax.operand("DRAWING", "A DXF file, or - for standard input", input_);
    syntax.parameters.back().required = true;
    declare_outputs(syntax, "Where the list goes (default: standard output)");
    declare_movable(syntax);
    declare_obstacles(syntax);
    syntax.threads_option();
    return syntax;
  }

  Answer run() override {
    plan_outputs({".txt", [this](TextWriter& out) { list_overlaps(out, outcome().report()); }});
    const Report& report = carry_out(check);
    const std::size_t overlapping = report.count(Status::overlapping);
    summarise(fmt::format("{}: {} overlapping, {} clear", counted(report.labels.size(), "text"), overlapping,
                          report.count(Status::clear)));
    return overlapping == 0 ? Answer::yes : Answer::no;
  }
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace elbowroom::cli
