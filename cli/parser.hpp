#pragma once

#include "command.hpp"

namespace elbowroom::cli {

/// Hands the arguments to the command that they name, and returns it. Returns null once it has printed help or the
/// version instead. Throws an Error if they make no sense.
[[nodiscard]] Command* parse(const Commands& commands, const std::vector<std::string>& arguments);

}  // namespace elbowroom::cli
