// The list of commands.
#pragma once

#include "command.hpp"

namespace elbowroom::cli {

std::unique_ptr<Command> check_command();
std::unique_ptr<Command> fix_command();
std::unique_ptr<Command> label_command();
std::unique_ptr<Command> convert_command();

/// In the order that help shows them.
[[nodiscard]] inline Commands all_commands() {
  Commands commands;
  for (const auto make : {
           check_command,
           fix_command,
           label_command,
           convert_command,
       }) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace elbowroom::cli
