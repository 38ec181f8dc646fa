// Stands in for the sources that need threads, files, or a library that is not built for WebAssembly.
#include <fmt/format.h>

#include "core/parallel.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/threads.hpp"
#include "formats/utf8.hpp"
#include "text/font_files.hpp"
#include "values.hpp"

namespace elbowroom {
namespace {

extern "C" bool ELBOWROOM_IMPORT(is_utf8)(const char* text, std::size_t size);

[[noreturn]] void refuse(const std::filesystem::path& path) {
  throw Error(fmt::format("{}: the JavaScript package opens no files", path.string()));
}

}  // namespace

unsigned threads() { return 1; }

void parallel_for(std::size_t count, std::size_t /*grain*/, const std::function<void(std::size_t, std::size_t)>& body) {
  if (count > 0) body(0, count);
}

std::filesystem::file_status status_of(const std::filesystem::path& path, std::error_code* error) asm(
    "__wrap__ZNSt3__210filesystem8__statusERKNS0_4pathEPNS_10error_codeE");
std::filesystem::file_status status_of(const std::filesystem::path& /*path*/, std::error_code* /*error*/) {
  return std::filesystem::file_status(std::filesystem::file_type::not_found);
}

bool is_valid_utf8(std::string_view text) { return is_utf8(text.data(), text.size()); }

std::vector<Feature> read_features(const std::filesystem::path& path, const ReadOptions& /*options*/) { refuse(path); }
std::vector<std::filesystem::path> text::files_under(const std::filesystem::path& folder) { refuse(folder); }
text::Face text::read_stroke_face(const std::filesystem::path& path) { refuse(path); }
std::vector<text::FaceName> text::outline_faces(const std::filesystem::path& path) { refuse(path); }
text::Face text::read_outline_face(const std::filesystem::path& path, int /*index*/) { refuse(path); }

}  // namespace elbowroom
