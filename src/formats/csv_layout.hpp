// Works out from the start of a table how it is laid out.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/columns.hpp"

namespace elbowroom {

struct CsvLayout {
  char separator = ',';
  std::size_t rows_above = 0;  // the title and the header, not counting empty rows
  std::vector<std::string> headings;
  std::vector<std::optional<std::size_t>> positions;  // of each wanted column
};

/// The header is the row near the top that names the most of `columns`, and at least two. That settles the separator
/// too: a comma, semicolon, tab, bar or spaces. Throws if there is none. `name` stands for the file in messages.
[[nodiscard]] CsvLayout layout_by_header(std::string_view start, std::string_view name,
                                         std::span<const Column> columns);

/// What a table of geometry has: x and y, or else WKT.
inline constexpr Column geometry_columns[] = {x_column, y_column, {"wkt", "geometry geom thegeom wktgeom"}};

/// For `geometry_columns`. The table needs no header if it has only two columns, or if `names` (ReadOptions::columns)
/// says what they are.
[[nodiscard]] CsvLayout layout_of_geometry(std::string_view start, std::string_view name,
                                           std::span<const std::string> names);

}  // namespace elbowroom
