// What `check`, `fix` and `label` have in common.
#pragma once

#include <optional>

#include "command.hpp"
#include "elbowroom/drawing.hpp"
#include "outputs.hpp"

namespace elbowroom::cli {

class DrawingCommand : public Command {
 protected:
  /// Each adds a group of options.
  void declare_outputs(Syntax& syntax, const std::string& output_help);
  void declare_movable(Syntax& syntax);
  void declare_obstacles(Syntax& syntax);
  void declare_search(Syntax& syntax);

  /// Plans --report, --preview and -o, which takes `result` or a format of those two. Throws if one is bad.
  void plan_outputs(Format result);
  /// The same, where the result is the edited drawing.
  void plan_drawing_outputs();

  /// Opens the drawing, hands it to `job`, and writes the outputs.
  const Report& carry_out(const std::function<Outcome(const Drawing&, const DrawingOptions&)>& job);
  /// Prints `counts`, what is unresolved, and what the result had to assume.
  void summarise(const std::string& counts) const;
  /// " (3 with a leader)", or nothing.
  [[nodiscard]] std::string leaders_note() const;

  [[nodiscard]] const Outcome& outcome() const;

  std::optional<std::string> input_;
  Outputs outputs_;

 private:
  std::optional<std::string> output_;
  std::vector<std::string> reports_;
  std::vector<std::string> previews_;
  std::string fonts_;
  DrawingOptions options_;
  std::unique_ptr<Outcome> outcome_;
};

/// What both `fix` and `label` say of lengths and layers.
inline constexpr const char* lengths_and_layers =
    "A LENGTH is in drawing units, or in text heights with h. LAYERS takes commas and *, in any letter case.";

}  // namespace elbowroom::cli
