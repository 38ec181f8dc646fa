#include "formats/json.hpp"

#include <simdjson.h>

#include <algorithm>

#include "formats/utf8.hpp"

namespace elbowroom {

std::string JsonScanner::string() {
  std::string unescaped;
  return std::string(string(unescaped));
}

std::string_view JsonScanner::string(std::string& unescaped) {
  if (peek() != '"') fail_expecting("a string in double quotes");
  const std::string_view text = rest();
  bool escaped = false;
  unsigned char bits = 0;
  std::size_t end = 1;
  for (; end < text.size() && text[end] != '"' && static_cast<unsigned char>(text[end]) >= ' '; ++end) {
    bits |= static_cast<unsigned char>(text[end]);
    if (text[end] != '\\') continue;
    escaped = true;
    ++end;
  }
  if (end >= text.size() || text[end] != '"') fail("a string is not closed, or holds a control character");
  std::string_view content = text.substr(1, end - 1);
  if (bits > 127 && !is_valid_utf8(content)) fail("a string is not in UTF-8");
  if (escaped) {
    thread_local simdjson::dom::parser parser;
    if (parser.parse(text.data(), end + 1).get(content) != simdjson::SUCCESS) fail("a string has a bad \\ escape");
    content = unescaped = content;
  }
  skip(end + 1);
  return content;
}

bool JsonScanner::take_null() {
  if (letters() != "null") return false;
  skip(4);
  return true;
}

void JsonScanner::skip_value(int depth) {
  check_depth(depth);
  const char first = peek();
  if (first == '[') return array([&] { skip_value(depth + 1); });
  if (first == '{') return object([&](std::string_view) { skip_value(depth + 1); });
  if (first == '"') return static_cast<void>(string());
  const auto in_word = [](char c) { return is_digit(c) || is_letter(c) || c == '.' || c == '-' || c == '+'; };
  const std::string_view text = rest();
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, in_word));
  if (!is_json_number(word) && word != "true" && word != "false" && word != "null") fail_expecting("a JSON value");
  skip(word.size());
}

std::string JsonScanner::raw_value() {
  const char first = peek();
  const std::string_view from = rest();
  skip_value();
  const std::string_view text = from.substr(0, from.size() - rest().size());
  if (first != '[' && first != '{') return std::string(text);
  std::string compact(text.size() + simdjson::SIMDJSON_PADDING, '\0');
  std::size_t size = 0;
  if (simdjson::minify(text.data(), text.size(), compact.data(), size) != simdjson::SUCCESS) fail("this is not JSON");
  compact.resize(size);
  return compact;
}

bool is_json_number(std::string_view text) {
  const auto take = [&](std::string_view signs) {
    const bool found = !text.empty() && signs.find(text[0]) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  const auto take_digits = [&] {
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    text.remove_prefix(count);
    return count > 0;
  };
  take("-");
  if (!take("0") && !take_digits()) return false;
  if (take(".") && !take_digits()) return false;
  if (!take("eE")) return text.empty();
  take("+-");
  return take_digits() && text.empty();
}

}  // namespace elbowroom
