#include "formats/numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace elbowroom {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool all_digits(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

/// Whether `digits` is like "12,345,678", with `mark` for the comma.
bool in_thousands(std::string_view digits, char mark) {
  if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
  const std::size_t first = digits.find(mark);
  if (first == 0 || first > 3 || digits[0] == '0' || !all_digits(digits.substr(0, first))) return false;
  for (digits.remove_prefix(first); !digits.empty(); digits.remove_prefix(4)) {
    if (digits.size() < 4 || digits[0] != mark || !all_digits(digits.substr(1, 3))) return false;
  }
  return true;
}

/// With the typographer's minus, spaces and apostrophe in ASCII, and no spaces at the ends.
std::string in_ascii(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> signs[] = {
      {"\u2212", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2019", "'"}};
  std::string ascii(text);
  for (const auto& [sign, plain] : signs) {
    for (std::size_t at = 0; (at = ascii.find(sign, at)) != nowhere;) ascii.replace(at, sign.size(), plain);
  }
  ascii.erase(ascii.find_last_not_of(' ') + 1);
  return ascii.erase(0, ascii.find_first_not_of(' '));
}

std::optional<WrittenNumber> read_local_number(std::string text) {
  WrittenNumber number;
  std::size_t decimal_at = text.find_last_of(".,");
  if (decimal_at != nowhere && text.find(text[decimal_at]) == decimal_at) {
    number.decimal_mark = text[decimal_at];
    number.doubtful = in_thousands(text, number.decimal_mark);
  } else {
    decimal_at = text.size();
  }
  std::string whole = text.substr(0, decimal_at);
  if (const std::size_t at = whole.find_first_of(".,' "); at != nowhere) {
    const char mark = whole[at];
    if (!in_thousands(whole, mark)) return std::nullopt;
    std::erase(whole, mark);
  }
  if (number.decimal_mark != 0) whole += '.' + text.substr(decimal_at + 1);
  const std::optional<double> value = read_plain_number(whole);
  if (!value) return std::nullopt;
  number.value = *value;
  return number;
}

}  // namespace

std::optional<double> read_plain_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, failure] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<WrittenNumber> read_number(std::string_view text) {
  if (const std::optional<double> value = read_plain_number(text)) {
    if (text.find('.') == nowhere) return WrittenNumber{*value};
    return WrittenNumber{*value, '.', in_thousands(text, '.')};
  }
  constexpr std::size_t longest = 100;
  return text.size() > longest ? std::nullopt : read_local_number(in_ascii(text));
}

}  // namespace elbowroom
