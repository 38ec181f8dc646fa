// Reading and writing whole files.
#pragma once

#include <filesystem>
#include <string>

namespace elbowroom {

/// Throws an Error that names the file and the cause.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

}  // namespace elbowroom
