#include "text/codes.hpp"

#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>

namespace elbowroom::text {
namespace {

constexpr bool is_surrogate(char32_t c) { return c >= 0xD800 && c < 0xE000; }

/// Takes `prefix` and exactly `digits` digits, or nothing.
std::optional<char32_t> take_number(std::string_view& rest, std::string_view prefix, std::size_t digits, int base) {
  const std::size_t size = prefix.size() + digits;
  if (rest.size() < size || !rest.starts_with(prefix)) return {};
  std::uint32_t value = 0;
  if (std::from_chars(rest.data() + prefix.size(), rest.data() + size, value, base).ptr != rest.data() + size)
    return {};
  rest.remove_prefix(size);
  return value;
}

std::optional<char32_t> take_backslash_code(std::string_view& rest) {
  // Its character is in an Asian code page, and only its width matters here: this is the mark for a missing one.
  if (take_number(rest, "\\M+", 5, 16)) return U'\u3013';
  const auto high = take_number(rest, "\\U+", 4, 16);
  if (!high || !is_surrogate(*high)) return high;
  std::string_view after = rest;
  const auto low = take_number(after, "\\U+", 4, 16);
  if (*high >= 0xDC00 || !low || *low < 0xDC00 || !is_surrogate(*low)) return replacement_character;
  rest = after;
  return 0x10000 + ((*high - 0xD800) << 10) + (*low - 0xDC00);
}

std::optional<char32_t> take_percent_code(std::string_view& rest) {
  constexpr std::string_view letters = "dDpPcCuUoOkK%%";
  constexpr char32_t meanings[] = {0xB0, 0xB1, 0xD8, toggle_underline, toggle_overline, toggle_strike, '%'};
  if (rest.size() < 3 || rest[1] != '%') return {};
  if (const auto at = letters.find(rest[2]); at != std::string_view::npos) {
    rest.remove_prefix(3);
    return meanings[at / 2];
  }
  const auto number = take_number(rest, "%%", 3, 10);
  // The old stroke fonts keep the degree, plus-or-minus and diameter signs here.
  return number && *number >= 127 && *number <= 129 ? meanings[*number - 127] : number;
}

std::optional<char32_t> take_caret_code(std::string_view& rest) {
  if (rest.size() < 2) return {};
  const char next = rest[1];
  if (next != ' ' && (next < '@' || next > '_')) return {};
  rest.remove_prefix(2);
  return next == ' ' ? '^' : next - '@';
}

}  // namespace

char32_t take_utf8(std::string_view& rest) {
  const auto lead = static_cast<unsigned char>(rest.front());
  const int size = std::countl_one(lead);
  rest.remove_prefix(1);
  if (size == 0) return lead;
  if (size == 1 || size > 4) return replacement_character;
  char32_t character = lead & (0x7F >> size);
  for (int i = 1; i < size; ++i) {
    if (rest.empty() || (rest.front() & 0xC0) != 0x80) return replacement_character;
    character = character << 6 | (rest.front() & 0x3F);
    rest.remove_prefix(1);
  }
  constexpr char32_t least[] = {0x80, 0x800, 0x10000};
  const bool valid = character >= least[size - 2] && character <= 0x10FFFF && !is_surrogate(character);
  return valid ? character : replacement_character;
}

void append_utf8(std::string& text, char32_t character) {
  constexpr char32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
  int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  text += static_cast<char>(leads[more] | character >> (6 * more));
  while (more-- > 0) text += static_cast<char>(0x80 | (character >> (6 * more) & 0x3F));
}

char32_t take_character(std::string_view& rest) {
  std::optional<char32_t> coded;
  if (rest.front() == '\\') {
    coded = take_backslash_code(rest);
  } else if (rest.front() == '%') {
    coded = take_percent_code(rest);
  } else if (rest.front() == '^') {
    coded = take_caret_code(rest);
  }
  return coded ? *coded : take_utf8(rest);
}

bool is_full_width(char32_t c) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  return c >= 0x1100 && (c <= 0x115F || within(0x2460, 0x24FF) || within(0x2E80, 0xA4CF) || within(0xAC00, 0xD7A3) ||
                         within(0xF900, 0xFAFF) || within(0xFE30, 0xFE6F) || within(0xFF01, 0xFF60) ||
                         within(0xFFE0, 0xFFE6) || within(0x1F300, 0x1FAFF) || within(0x20000, 0x3FFFD));
}

}  // namespace elbowroom::text
