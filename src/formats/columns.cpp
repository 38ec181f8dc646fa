#include "formats/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

bool is_alias(const Column& column, std::string_view name) {
  const std::string_view all = column.aliases;
  for (std::size_t at = 0; !name.empty() && (at = all.find(name, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + name.size();
    if ((at == 0 || all[at - 1] == ' ') && (end == all.size() || all[end] == ' ')) return true;
  }
  return false;
}

/// The positions of the headings with the best claim to be `column`.
std::vector<std::size_t> claims(const Column& column, std::span<const std::string_view> headings) {
  std::vector<std::size_t> by_name, by_alias, by_initial;
  for (std::size_t index = 0; index < headings.size(); ++index) {
    const std::string name = plain_name(headings[index]);
    if (name == column.name) {
      by_name.push_back(index);
    } else if (is_alias(column, name)) {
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
  for (const char letter : heading) {
    if (letter == '(' || letter == '[') break;
    const bool is_digit = letter >= '0' && letter <= '9';
    if (!is_digit && std::string_view(" \t\r\n_-.:#*'").find(letter) != std::string_view::npos) continue;
    name += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    if (letter == no_break_space.back() && name.ends_with(no_break_space))
      name.resize(name.size() - no_break_space.size());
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
