#include "elbowroom/drawing.hpp"
#include "formats/files.hpp"

namespace elbowroom {

void Outcome::save(const std::filesystem::path& path) const { write_file(path, dxf()); }

}  // namespace elbowroom
