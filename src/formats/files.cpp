#include "formats/files.hpp"

#include <fmt/format.h>

#include <fstream>

#include "elbowroom/error.hpp"

namespace elbowroom {

std::string read_file(const std::filesystem::path& path) {
  std::error_code failure;
  const auto size = std::filesystem::file_size(path, failure);
  if (failure) throw Error(fmt::format("{}: {}", path.string(), failure.message()));
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Error(fmt::format("{}: cannot be read", path.string()));
  }
  return bytes;
}

}  // namespace elbowroom
