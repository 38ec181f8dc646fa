// Builds the text of a file quickly, and keeps users' words from being read as syntax.
#pragma once

#include <charconv>
#include <concepts>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>

namespace elbowroom {

inline constexpr std::size_t longest_number = 32;

/// A number as TextWriter prints it, for one that is written more than once.
class PrintedNumber {
 public:
  explicit PrintedNumber(double number);
  operator std::string_view() const { return {text_, size_}; }

 private:
  char text_[longest_number];
  std::size_t size_;
};

/// Text that grows at its end. Strings go in as they are: wrap users' words in one of the types below.
class TextWriter {
 public:
  using Drain = std::function<void(std::string_view)>;

  TextWriter() = default;
  /// Sends the text to `drain` in pieces, and so holds little of it. It is left with the last piece.
  explicit TextWriter(const Drain& drain) : drain_(&drain) {}

  TextWriter& operator<<(std::string_view text) {
    if (bytes_.size() - used_ < text.size()) return add_with_more_room(text);
    if (!text.empty()) std::memcpy(bytes_.data() + used_, text.data(), text.size());
    used_ += text.size();
    return *this;
  }
  TextWriter& operator<<(char c) { return *this << std::string_view(&c, 1); }
  /// In the shortest form that reads back to the same double.
  TextWriter& operator<<(double number);
  TextWriter& operator<<(std::integral auto number) {
    char* start = room(longest_number);
    used_ += static_cast<std::size_t>(std::to_chars(start, start + longest_number, number).ptr - start);
    return *this;
  }

  /// Calls `write(out, i)` for each i below `count`, on several threads, and adds what it wrote in order.
  void each(std::size_t count, const std::function<void(TextWriter& out, std::size_t i)>& write);

  [[nodiscard]] std::string_view view() const { return {bytes_.data(), used_}; }
  /// Hands over the text, and starts again.
  [[nodiscard]] std::string take();

 private:
  char* room(std::size_t size) {
    if (bytes_.size() - used_ < size) grow(size);
    return bytes_.data() + used_;
  }
  void grow(std::size_t size);
  TextWriter& add_with_more_room(std::string_view text);

  std::string bytes_;
  std::size_t used_ = 0;
  const Drain* drain_ = nullptr;
};

/// A JSON string, with its quotes. It holds no `<`, so it is also safe inside an HTML script element.
struct JsonString {
  std::string_view text;
};

/// A JSON number, or null for infinity and NaN, which JSON lacks.
struct JsonNumber {
  double value;
};

/// A CSV field, quoted if need be. What a spreadsheet would run as a formula gets an apostrophe in front. A signed
/// number, such as the level -0.25, does not.
struct CsvField {
  std::string_view text;
};

/// Character data or an attribute's value, in XML or HTML. What XML forbids becomes U+FFFD.
struct Markup {
  std::string_view text;
};

/// One line for a terminal. Control characters, which could move its cursor, become spaces.
struct OneLine {
  std::string_view text;
};

TextWriter& operator<<(TextWriter& out, JsonString string);
TextWriter& operator<<(TextWriter& out, JsonNumber number);
TextWriter& operator<<(TextWriter& out, CsvField field);
TextWriter& operator<<(TextWriter& out, Markup markup);
TextWriter& operator<<(TextWriter& out, OneLine line);

/// Whether every byte is below 128.
[[nodiscard]] bool is_plain_ascii(std::string_view text);

}  // namespace elbowroom
