// Tells a file's format from its first bytes.
#pragma once

#include <cstdint>
#include <string_view>

namespace elbowroom {

enum class FileFormat : std::uint8_t { wkt, wkb, geojson, csv, dxf };

/// The extension of `name` counts only where the bytes are like no format, so that the right reader says what is wrong.
/// Throws for a well-known format that is not read.
[[nodiscard]] FileFormat format_of(std::string_view start, std::string_view name);

/// Whether `text` starts with the name of a geometry, and then a bracket or EMPTY.
[[nodiscard]] bool looks_like_wkt(std::string_view text);
[[nodiscard]] bool looks_like_hex_wkb(std::string_view text);

}  // namespace elbowroom
