// Walks JSON in one pass, so that coordinates go straight to their arrays and each fault has a line. simdjson, which
// can give neither, decodes the strings.
#pragma once

#include <string>
#include <string_view>

#include "formats/scanner.hpp"

namespace elbowroom {

class JsonScanner : public Scanner {
 public:
  using Scanner::Scanner;

  /// Calls `read_item()` at each item of an array.
  template <class ReadItem>
  void array(const ReadItem& read_item) {
    expect('[', R"("[")");
    if (take(']')) return;
    do read_item();
    while (take(','));
    expect(']', R"("," or "]")");
  }

  /// Calls `read_value(name)` at the value of each member of an object.
  template <class ReadValue>
  void object(const ReadValue& read_value) {
    expect('{', R"("{")");
    if (take('}')) return;
    do {
      std::string unescaped;
      const std::string_view name = string(unescaped);
      expect(':', R"(":")");
      read_value(name);
    } while (take(','));
    expect('}', R"("," or "}")");
  }

  /// In UTF-8.
  std::string string();
  /// The same with no copy, unless it has escapes. Then it lies in `unescaped`.
  std::string_view string(std::string& unescaped);
  bool take_null();
  /// Checks any value and steps over it.
  void skip_value(int depth = 0);
  /// The text of any value, without spaces. Numbers keep their digits.
  std::string raw_value();
};

/// Whether all of `text` is a number by JSON's grammar, which "007" and "+1" are not.
[[nodiscard]] bool is_json_number(std::string_view text);

}  // namespace elbowroom
