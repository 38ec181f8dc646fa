// The inverse of the codes: content that reads as it was typed.
#include "text/codes.hpp"
#include "text/layout.hpp"

namespace elbowroom::text {
namespace {

/// Any line ending comes as one '\n'.
char32_t take_typed(std::string_view& rest) {
  if (rest.starts_with("\r\n")) rest.remove_prefix(1);
  const char32_t character = take_utf8(rest);
  return character == '\r' ? '\n' : character;
}

/// Whether a backslash before `rest` would begin a code for a character. Some programs take either letter case.
bool continues_code(std::string_view rest) {
  return rest.size() >= 2 && rest[1] == '+' && std::string_view("UuMm").find(rest[0]) != std::string_view::npos;
}

void append_plain(std::string& content, char32_t character) {
  append_utf8(content, is_control(character) ? ' ' : character);
  if (character == '^') content += ' ';
}

}  // namespace

std::string escape_single_line(std::string_view typed) {
  std::string content;
  while (!typed.empty()) {
    const char32_t character = take_typed(typed);
    if (character == '%' && (typed.starts_with('%') || content.ends_with('%'))) {
      content += "%%%";
    } else if (character == '\\' && continues_code(typed)) {
      content += "\\U+005C";
    } else {
      append_plain(content, character);
    }
  }
  return content;
}

std::string escape_paragraphs(std::string_view typed) {
  std::string content;
  while (!typed.empty()) {
    const char32_t character = take_typed(typed);
    if (character == '\n') {
      content += "\\P";
    } else if (character == '\t') {
      content += "^I";
    } else {
      if (character == '\\' || character == '{' || character == '}') content += '\\';
      append_plain(content, character);
    }
    // An empty group parts what would be a code, even for programs that replace codes before they read the rest.
    if ((character == '%' && typed.starts_with('%')) || (character == '\\' && continues_code(typed))) content += "{}";
  }
  return content;
}

}  // namespace elbowroom::text
