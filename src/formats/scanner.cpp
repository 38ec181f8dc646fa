#include "formats/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "elbowroom/error.hpp"

namespace elbowroom {

std::string_view Scanner::letters() {
  peek();
  return {at_, std::find_if_not(at_, end_, is_letter)};
}

void Scanner::fail(std::string_view cause) const {
  const std::string_view before(begin_, at_);
  const std::size_t line = lines_before_ + count_lines(before) + 1;
  const std::size_t column = before.size() - before.find_last_of("\r\n");
  // A whole file of GeoJSON is often one line.
  constexpr std::size_t long_line = 120;
  const std::string place = column > long_line ? fmt::format(", column {}", column) : "";
  throw Error(fmt::format("{}, line {}{}: {}", name_, line, place, cause));
}

void Scanner::fail_expecting(std::string_view expected) const {
  if (at_ == end_) fail(fmt::format("expected {}, but the text ends", expected));
  const std::string_view start = rest().substr(0, 40);
  std::string found(start.substr(0, std::max<std::size_t>(start.find_first_of(" \t\r\n,()[]{}"), 1)));
  std::ranges::replace_if(
      found, [](char c) { return c < ' ' || c > '~'; }, '?');
  fail(fmt::format(R"(expected {}, but found "{}")", expected, found));
}

void Scanner::check_depth(int depth) const {
  if (depth > deepest_nesting) fail(fmt::format("this is nested deeper than the limit of {}", deepest_nesting));
}

std::size_t count_lines(std::string_view text) {
  return std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
}

bool spells(std::string_view word, std::string_view capitals) {
  return std::ranges::equal(word, capitals, [](char given, char wanted) { return (given & ~0x20) == wanted; });
}

}  // namespace elbowroom
