#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "drawing_command.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom::cli {
namespace {

bool has_place(const NewLabel& label) { return label.at || !label.along.empty() || !label.inside.empty(); }

/// Fills what a row of the file leaves open from the options.
void complete(NewLabel& row, const NewLabel& typed) {
  if (!row.height) row.height = typed.height;
  if (!row.angle) row.angle = typed.angle;
  if (row.layer.empty()) row.layer = typed.layer;
  if (row.block.empty()) row.block = typed.block;
  if (!row.side) row.side = typed.side;
  if (!row.repeat) row.repeat = typed.repeat;
  row.each = typed.each;
  if (has_place(row)) return;
  row.at = typed.at;
  row.along = typed.along;
  row.inside = typed.inside;
}

class Label : public DrawingCommand {
  Syntax syntax() override {
    Syntax syntax{
        "label",
        "Add labels where they touch nothing",
        {"label plan.dxf -o out.dxf --labels poles.csv --height 2.5",
         "label plan.dxf -o out.dxf --text 001 --height 2.5 --along layer:SIDE",
         "label plan.dxf -o out.dxf --block FLAG --text 001 --along \"LINESTRING (0 0, 90 0)\"",
         "label plan.dxf -o out.dxf --text Kitchen --inside 120,45 --preview why.svg --explain",
         "label plan.dxf -o out.dxf --text Plot --inside layer:PLOTS --each"},
        fmt::format("A GUIDE or SHAPE is WKT, a file, layer:NAME or handle:HEX.\n"
                    "The columns of --labels are text, x, y, and optionally height, width, angle, priority, layer,\n"
                    "along, side, repeat, inside and block. The options fill what a row leaves empty.\n"
                    "{}\nExit 1 if a label is unresolved. It is left out.",
                    lengths_and_layers)};
    syntax.operand("DRAWING", "A DXF file, or - for standard input (default: an empty sheet)", input_);
    declare_outputs(syntax, "Where the labelled drawing goes (default: standard output)");
    syntax.option("--labels", "FILE", "Many labels, as CSV or GeoJSON", file_);
    syntax.option("--text", "WORDS", "One label", typed_.text);
    syntax.option("--at", "X,Y", "The point that it names", typed_.at);
    syntax.option("--along", "GUIDE", "A line to stand beside, at the first free place", typed_.along);
    syntax.action("--side", "SIDE", "Of the guide: left, right or either (default: left)",
                  [this](const std::string& typed) { typed_.side = side_named(typed); });
    syntax.action("--repeat", "LENGTH", "Repeat the label this far apart, on every line of the guide",
                  [this](const std::string& typed) { typed_.repeat = Length::parse(typed); });
    syntax.option("--inside", "SHAPE", "A closed shape, or X,Y in a room: it takes the roomiest spot", typed_.inside);
    syntax.flag("--each", "Label each line of the guide, or each closed shape", typed_.each);
    syntax.option("--block", "NAME", "A block to insert, with the text as its first attribute", typed_.block);
    syntax.action("--height", "UNITS", "The height of capitals (default: the drawing's usual)",
                  [this](const std::string& typed) {
                    read(typed, typed_.height);
                    if (typed_.height <= 0) throw Error(fmt::format("expected a number above 0, not {}", typed));
                  });
    syntax.option("--angle", "DEGREES", "Anticlockwise (default: level, or along the guide)", typed_.angle);
    syntax.option("--layer", "NAME", "The layer of the new labels (default: LABELS)", typed_.layer);
    declare_obstacles(syntax);
    declare_search(syntax);
    syntax.flag("--explain", "Show guides, collision space and free stretches in the preview", explain_);
    return syntax;
  }

  [[nodiscard]] std::vector<NewLabel> wanted() const {
    if (file_) {
      if (!typed_.text.empty()) throw Error("give --labels or --text, not both");
      if (file_ == "-" && input_ == "-") throw Error("the drawing and --labels cannot both be standard input");
      std::vector<NewLabel> rows = read_labels(*file_);
      for (NewLabel& row : rows) complete(row, typed_);
      return rows;
    }
    if (typed_.text.empty() && typed_.block.empty()) throw Error("say what to add, with --labels, --text or --block");
    if (!has_place(typed_)) throw Error("say where the label goes, with --at, --along or --inside");
    if (typed_.along.empty() && (typed_.side || typed_.repeat)) throw Error("--side and --repeat need --along");
    if (typed_.each && typed_.along.empty() && typed_.inside.empty()) throw Error("--each needs --along or --inside");
    return {typed_};
  }

  Answer run() override {
    labels_ = wanted();
    if (file_) outputs_.protect(*file_);
    for (const NewLabel& added : labels_) {
      if (!added.along.empty()) outputs_.protect(added.along);
      if (!added.inside.empty()) outputs_.protect(added.inside);
    }
    plan_drawing_outputs();
    const Report& report = carry_out([this](const Drawing& drawing, DrawingOptions options) {
      options.explain = explain_;
      return label(drawing, labels_, options);
    });
    const std::size_t unresolved = report.count(Status::unresolved);
    summarise(fmt::format("{}: {} placed{}, {} unresolved", counted(report.labels.size(), "label"),
                          report.count(Status::placed), leaders_note(), unresolved));
    return unresolved == 0 ? Answer::yes : Answer::no;
  }

  std::optional<std::string> file_;
  bool explain_ = false;
  NewLabel typed_{.source = "the command line"};
  std::vector<NewLabel> labels_;
};

}  // namespace

std::unique_ptr<Command> label_command() { return std::make_unique<Label>(); }

}  // namespace elbowroom::cli
