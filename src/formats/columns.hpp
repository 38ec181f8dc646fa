// Finds the columns that a program wants among the names that people give them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace elbowroom {

inline constexpr std::size_t most_columns = 16'384;  // as in a spreadsheet

struct Column {
  std::string_view name;     // in lower case
  std::string_view aliases;  // likewise, parted by spaces
  bool numeric = false;
};

inline constexpr Column x_column{"x", "easting eastings east e lon long lng longitude xcoord xcoordinate pointx", true};
inline constexpr Column y_column{"y", "northing northings north n lat latitude ycoord ycoordinate pointy", true};

/// "Easting (m)" gives "easting".
[[nodiscard]] std::string plain_name(std::string_view heading);

/// How many of `columns` are among `headings`. Letter case, punctuation and a unit in brackets do not count.
[[nodiscard]] std::size_t count_columns(std::span<const Column> columns, std::span<const std::string_view> headings);

/// For each of `columns`, its position in `headings`. Its own name wins over an alias. Throws, naming `where`, if two
/// headings have an equal claim.
[[nodiscard]] std::vector<std::optional<std::size_t>> find_columns(std::span<const Column> columns,
                                                                   std::span<const std::string_view> headings,
                                                                   std::string_view where);

}  // namespace elbowroom
