// The elbowroom command. The arguments do not include the program's own name.
#pragma once

#include <string>
#include <vector>

namespace elbowroom::cli {

/// Returns the exit code: 0 for done, 1 for done with the answer "no", 2 for an error, which it has printed.
[[nodiscard]] int run(const std::vector<std::string>& arguments);

/// The same, for a process that does nothing else. It clears away half-written files when it is interrupted, and
/// leaves a large job's memory for the system to free.
[[noreturn]] void run_and_exit(const std::vector<std::string>& arguments);

}  // namespace elbowroom::cli
