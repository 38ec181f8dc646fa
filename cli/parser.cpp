// The only file that includes CLI11.
#include "parser.hpp"

#include <CLI/CLI.hpp>

#include "elbowroom/error.hpp"
#include "formats/files.hpp"

namespace elbowroom::cli {
namespace {

constexpr const char* general_notes =
    "Example:\n"
    "  elbowroom fix plan.dxf -o clean.dxf --preview review.html\n\n"
    "`elbowroom COMMAND --help` describes a command.\n"
    "Exit 0: done. Exit 1: done, and the answer is no. Exit 2: an error, and nothing was written.";

void declare(CLI::App& app, const Parameter& parameter) {
  const bool named = parameter.names.starts_with('-');
  if (named && parameter.placeholder.empty()) {
    app.add_flag_callback(
           parameter.names, [take = parameter.take] { take(""); }, parameter.help)
        ->disable_flag_override();
    return;
  }
  const auto take_all = [parameter](const CLI::results_t& values) {
    const std::string name = parameter.names.substr(parameter.names.rfind(',') + 1);
    if (values.size() > 1 && !parameter.repeatable) throw Error(name + " is given more than once");
    try {
      for (const std::string& value : values) parameter.take(value);
    } catch (const Error& error) {
      throw Error(name + ": " + error.what());
    }
    return true;
  };
  CLI::Option* option = app.add_option(parameter.names, CLI::callback_t(take_all), parameter.help);
  option->type_name(parameter.placeholder)->required(parameter.required);
  if (named) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

CLI::App* declare(CLI::App& app, const Syntax& syntax) {
  CLI::App* command = app.add_subcommand(syntax.name, syntax.summary)->group("Commands");
  for (const Parameter& parameter : syntax.parameters) declare(*command, parameter);
  std::string footer = syntax.examples.size() == 1 ? "Example:" : "Examples:";
  for (const std::string& example : syntax.examples) footer += "\n  elbowroom " + example;
  return command->footer(syntax.notes.empty() ? footer : footer + "\n\n" + syntax.notes);
}

}  // namespace

Command* parse(const Commands& commands, const std::vector<std::string>& arguments) {
  CLI::App app("Places and untangles labels in CAD drawings, on exact 2D geometry.", "elbowroom");
  app.set_help_flag("-h,--help", "Show this help");
  app.set_version_flag("--version", "elbowroom " ELBOWROOM_VERSION, "Show the version");
  app.footer(general_notes)->require_subcommand(0, 1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("Positionals", "Operands");
  app.get_formatter()->column_width(26);

  Command* chosen = nullptr;
  std::vector<Syntax> syntaxes;
  for (const auto& command : commands) {
    syntaxes.push_back(command->syntax());
    if (arguments.empty() || arguments[0] != syntaxes.back().name) continue;
    // Declaring the others too would be a good part of a small job.
    chosen = command.get();
    syntaxes.erase(syntaxes.begin(), syntaxes.end() - 1);
    break;
  }
  std::string names;
  for (const Syntax& syntax : syntaxes) {
    declare(app, syntax);
    names += (names.empty() ? "" : ", ") + syntax.name;
  }
  const auto no_command = [&] {
    const std::string fault = arguments.empty() ? "name a command" : '"' + arguments[0] + "\" is not a command";
    return Error(fault + ". The commands are " + names + ". See elbowroom --help");
  };

  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    write_file("-", text.str());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    if (chosen == nullptr) throw no_command();
    // The first stray argument is the cause; the others are usually its values. CLI11 lists them all, backwards.
    const std::vector<std::string> strays = app.remaining(true);
    const bool is_stray = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && !strays.empty();
    const std::string fault = is_stray ? arguments[0] + " does not take \"" + strays[0] + '"' : error.what();
    throw Error(fault + ". See elbowroom " + arguments[0] + " --help");
  }
  if (chosen == nullptr) throw no_command();
  return chosen;
}

}  // namespace elbowroom::cli
