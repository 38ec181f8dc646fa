// A place in a text, for the readers of WKT and GeoJSON. Lines are counted only once something has gone wrong.
#pragma once

#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>

namespace elbowroom {

/// How deep collections and JSON values may nest. Real files stay below ten.
inline constexpr int deepest_nesting = 100;

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
/// With the record separator, which starts each text of a JSON sequence.
[[nodiscard]] constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1e'; }

class Scanner {
 public:
  /// Skips a byte order mark. `name` stands for the text in messages.
  Scanner(std::string_view text, std::string_view name, std::size_t lines_before = 0)
      : begin_(text.data()), at_(begin_), end_(begin_ + text.size()), name_(name), lines_before_(lines_before) {
    if (text.starts_with("\xef\xbb\xbf")) at_ += 3;
  }

  /// The next character that is not a space, or 0 at the end.
  char peek() {
    for (; at_ != end_; ++at_) {
      if (*at_ > ' ' || !is_space(*at_)) return *at_;
    }
    return 0;
  }
  bool ended() { return peek() == 0 && at_ == end_; }
  bool take(char sign) {
    if (peek() != sign) return false;
    ++at_;
    return true;
  }
  void expect(char sign, std::string_view described) {
    if (!take(sign)) fail_expecting(described);
  }

  /// It must end where a word could: "1.2.3" is not two numbers.
  [[gnu::always_inline]] double number() {
    const char* start = peek() == '+' && end_ - at_ > 1 && at_[1] != '-' ? at_ + 1 : at_;
    double value = 0;
    const auto [stop, failure] = fast_float::from_chars(start, end_, value);
    if (failure == std::errc::invalid_argument || !std::isfinite(value) || (stop != end_ && !ends_word(*stop))) {
      fail_expecting("a finite number");
    }
    at_ = stop;
    return value;
  }
  /// The run of letters that comes next, without taking it.
  std::string_view letters();

  [[nodiscard]] std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }
  void skip(std::size_t count) { at_ += count; }

  /// "a.wkt, line 2: `cause`"
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_expecting(std::string_view expected) const;
  void check_depth(int depth) const;

 private:
  static constexpr bool ends_word(char c) { return c == ',' || c == ' ' || c == ']' || c == ')' || is_space(c); }

  const char* begin_;
  const char* at_;
  const char* end_;
  std::string_view name_;
  std::size_t lines_before_;
};

/// Whether they end in LF, CR or both.
[[nodiscard]] std::size_t count_lines(std::string_view text);

/// Whether `word` is `capitals` in any letter case.
[[nodiscard]] bool spells(std::string_view word, std::string_view capitals);

}  // namespace elbowroom
