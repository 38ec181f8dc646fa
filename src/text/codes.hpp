// Characters, and the codes for them that single-line and paragraph text share.
#pragma once

#include <string>
#include <string_view>

namespace elbowroom::text {

inline constexpr char32_t replacement_character = 0xFFFD;

// What `take_character` gives for %%u, %%o and %%k. They lie past the end of Unicode.
inline constexpr char32_t toggle_underline = 0x110000;
inline constexpr char32_t toggle_overline = 0x110001;
inline constexpr char32_t toggle_strike = 0x110002;

/// Removes one character from the front of `rest`, which is not empty. A stray byte gives the replacement character.
char32_t take_utf8(std::string_view& rest);
void append_utf8(std::string& text, char32_t character);

/// As `take_utf8`, but it reads %%d, %%nnn, \U+XXXX, ^J and the like as what they stand for.
char32_t take_character(std::string_view& rest);

[[nodiscard]] constexpr bool is_control(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }

/// Chinese, Japanese and Korean characters, and pictographs: an em wide.
[[nodiscard]] bool is_full_width(char32_t character);

}  // namespace elbowroom::text
