#include "formats/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

/// The positions of the headings with the best claim to be `column`.
std::vector<std::size_t> claims(const Column& column, std::span<const std::string_view> headings) {
  const std::string aliases = fmt::format(" {} ", column.aliases);
  std::vector<std::size_t> by_name, by_alias, by_initial;
  for (std::size_t index = 0; index < headings.size(); ++index) {
    const std::string name = plain_name(headings[index]);
    if (name == column.name) {
      by_name.push_back(index);
    } else if (!name.empty() && aliases.find(' ' + name + ' ') != std::string::npos) {
      // Beside "Northing", "N" is a row's number.
      (name.size() == 1 ? by_initial : by_alias).push_back(index);
    }
  }
  if (!by_name.empty()) return by_name;
  return by_alias.empty() ? by_initial : by_alias;
}

}  // namespace

std::string plain_name(std::string_view heading) {
  constexpr std::string_view no_break_space = "\u00a0";
  std::string name;
  for (const char letter : heading.substr(0, heading.find_first_of("(["))) {
    if (std::string_view(" \t\r\n_-.:#*'").find(letter) != std::string_view::npos) continue;
    name += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    if (name.ends_with(no_break_space)) name.resize(name.size() - no_break_space.size());
  }
  return name;
}

std::size_t count_columns(std::span<const Column> columns, std::span<const std::string_view> headings) {
  return std::ranges::count_if(columns, [&](const Column& column) { return !claims(column, headings).empty(); });
}

std::vector<std::optional<std::size_t>> find_columns(std::span<const Column> columns,
                                                     std::span<const std::string_view> headings,
                                                     std::string_view where) {
  std::vector<std::optional<std::size_t>> positions;
  for (const Column& column : columns) {
    const std::vector<std::size_t> found = claims(column, headings);
    if (found.size() > 1) {
      throw Error(fmt::format(R"({0}: both "{1}" and "{2}" could be the {3}; call one of them "{3}", and only one)",
                              where, headings[found[0]], headings[found[1]], column.name));
    }
    positions.push_back(found.empty() ? std::nullopt : std::optional(found[0]));
  }
  return positions;
}

}  // namespace elbowroom
