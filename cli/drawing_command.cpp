#include "drawing_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "console.hpp"
#include "dxf/limits.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom::cli {
namespace {

/// How many things a summary names before it only counts the rest.
constexpr std::size_t most_named = 5;

void say_list(std::string_view heading, const std::vector<std::string>& items, std::size_t most) {
  if (items.empty()) return;
  const std::span named(items.data(), std::min(items.size(), most));
  const std::string rest = items.size() > most ? fmt::format(" and {} more", items.size() - most) : "";
  say(fmt::format("{}: {}{}", heading, fmt::join(named, ", "), rest));
}

void say_unresolved(const Report& report) {
  std::size_t count = 0;
  for (const LabelReport& label : report.labels) {
    if (label.status != Status::unresolved || ++count > most_named) continue;
    const std::string handle = label.handle.empty() ? "" : fmt::format(" (handle {})", label.handle);
    say(fmt::format("  unresolved: \"{:.60}\"{}: {}", label.text, handle, label.reason));
  }
  if (count > most_named) say(fmt::format("  and {} more; --report and --preview show them all", count - most_named));
}

void say_assumptions(const Report& report) {
  std::vector<std::string> measured;
  std::vector<std::string> guessed;
  for (const StyleReport& style : report.styles) {
    const std::string name = style.font.empty() ? style.name : fmt::format("{} ({})", style.name, style.font);
    if (style.widths == "measured") measured.push_back(name);
    if (style.widths == "guessed") guessed.push_back(name);
  }
  say_list("Text widths measured from the drawing", measured, most_named);
  say_list("Text widths guessed (--fonts FOLDER gives the real ones)", guessed, most_named);

  std::vector<std::string> unread;
  unread.reserve(report.unread.size());
  for (const auto& [type, count] : report.unread) unread.push_back(fmt::format("{} {}", count, type));
  say_list("Not read, and so not avoided", unread, 4 * most_named);
}

void declare_layers(Syntax& syntax, const std::string& name, const std::string& help, Layers& layers) {
  syntax.option(name, "LAYERS", help, layers).repeatable = true;
}

void declare_files(Syntax& syntax, const std::string& name, const std::string& help, std::vector<std::string>& paths) {
  syntax.action(name, "FILE", help, [&paths](const std::string& path) { paths.push_back(path); }).repeatable = true;
}

void declare_length(Syntax& syntax, std::string name, std::string_view help, Length& length) {
  syntax.action(std::move(name), "LENGTH",
                fmt::format("{} (default: {}{})", help, length.value, length.in_heights ? "h" : ""),
                [&length](const std::string& typed) { length = Length::parse(typed); });
}

}  // namespace

void DrawingCommand::declare_outputs(Syntax& syntax, const std::string& output_help) {
  syntax.option("-o,--output", "FILE", output_help, output_);
  declare_files(syntax, "--report", "What became of each text, as .json or .csv", reports_);
  declare_files(syntax, "--preview", "A picture as .svg, or a review page as .html", previews_);
}

void DrawingCommand::declare_movable(Syntax& syntax) {
  declare_layers(syntax, "--move", "Text that may move (default: all visible text)", options_.move);
  declare_layers(syntax, "--lock", "Text that may not move", options_.lock);
  declare_layers(syntax, "--anchors", "The only points, circles and blocks that text can belong to", options_.anchors);
  declare_layers(syntax, "--walls", "The only lines that text needs a leader to jump", options_.walls);
  declare_layers(syntax, "--together", "Text that moves as one with its neighbours", options_.together);
  declare_layers(syntax, "--apart", "Text that moves alone", options_.apart);
  declare_layers(syntax, "--framed", "Text that stays in its bubble, tag or cell", options_.framed);
  declare_layers(syntax, "--sliding", "Text that slides along its line", options_.sliding);
  declare_layers(syntax, "--free", "Text that belongs to nothing", options_.free);
}

void DrawingCommand::declare_obstacles(Syntax& syntax) {
  declare_layers(syntax, "--ignore", "Things that are no obstacle", options_.ignore);
  declare_layers(syntax, "--keep-out", "Closed shapes whose inside is an obstacle", options_.keep_out);
  declare_layers(syntax, "--solid", "Blocks that are an obstacle by their concave outline (default: small symbols)",
                 options_.solid);
  syntax.option("--fonts", "FOLDER", "The drawing's own fonts, for exact text widths", fonts_);
}

void DrawingCommand::declare_search(Syntax& syntax) {
  declare_length(syntax, "--clearance", "The free margin round a placed label", options_.clearance);
  declare_length(syntax, "--reach", "The widest gap to a label's anchor, or else its longest move", options_.reach);
  syntax.flag("--no-leaders", "Leave a label unresolved rather than draw a leader", options_.leaders, false);
  syntax.flag("--cover-anchors", "Let a label cover the bare point of another", options_.cover_anchors);
  syntax.action(
      "--effort", "N", fmt::format("How long to search, from 1 to 9 (default: {})", options_.effort),
      [this](const std::string& typed) { options_.effort = static_cast<int>(read_whole_number(typed, 1, 9)); });
  syntax.seed_option(options_.seed);
  syntax.threads_option();
}

void DrawingCommand::plan_outputs(Format result) {
  const Format json{".json", [this](TextWriter& out) { out << outcome().report().json(); }};
  const Format csv{".csv", [this](TextWriter& out) { out << outcome().report().csv(); }};
  const Format svg{".svg", [this](TextWriter& out) { out << outcome().preview_svg(); }};
  const Format html{".html", [this](TextWriter& out) { out << outcome().preview_html(); }};
  if (input_) outputs_.protect(*input_);
  for (const std::string& path : reports_) outputs_.add("--report", path, {json, csv});
  for (const std::string& path : previews_) outputs_.add("--preview", path, {svg, html});
  // A report that was sent to standard output takes the result's place there.
  if (output_ || !outputs_.uses_standard_output()) {
    outputs_.add("-o", output_.value_or("-"), {std::move(result), json, csv, svg, html});
  }
}

void DrawingCommand::plan_drawing_outputs() {
  plan_outputs({".dxf", [this](TextWriter& out) { out << outcome().dxf(); }, input_.value_or("")});
  const bool redirected = output_ || std::ranges::count(reports_, "-") + std::ranges::count(previews_, "-") > 0;
  if (!redirected && output_is_terminal()) {
    throw Error("say where the drawing goes with -o FILE, or try it out with -o /dev/null");
  }
}

const Report& DrawingCommand::carry_out(const std::function<Outcome(const Drawing&, const DrawingOptions&)>& job) {
  try {
    const Drawing drawing = input_ ? Drawing::from_bytes(read_file(*input_, dxf::limits::file_bytes),
                                                         input_name(*input_), {.fonts = fonts_})
                                   : Drawing();
    outcome_ = std::make_unique<Outcome>(job(drawing, options_));
    outputs_.write();
  } catch (const std::bad_alloc&) {
    outcome_.reset();
    throw Error(fmt::format("{}: there is not enough memory for this drawing and the outputs asked for",
                            input_ ? input_name(*input_) : "the new drawing"));
  }
  return outcome().report();
}

const Outcome& DrawingCommand::outcome() const { return *outcome_; }

void DrawingCommand::summarise(const std::string& counts) const {
  say(input_ ? input_name(*input_) + ": " + counts : counts);
  say_unresolved(outcome().report());
  say_assumptions(outcome().report());
}

std::string DrawingCommand::leaders_note() const {
  const auto count =
      std::ranges::count_if(outcome().report().labels, [](const LabelReport& label) { return !!label.leader; });
  return count == 0 ? "" : fmt::format(" ({} with a leader)", count);
}

}  // namespace elbowroom::cli
