// Numbers as people write them: "1234.5", "1234,5", "1.234,5", "1 234.5".
#pragma once

#include <optional>
#include <string_view>

namespace elbowroom {

struct WrittenNumber {
  double value = 0;
  char decimal_mark = 0;  // '.' or ',', or 0 if it shows neither to be the decimal mark
  bool doubtful = false;  // as in "1,234", the mark could also part thousands
};

/// None unless all of `text` is one finite number.
[[nodiscard]] std::optional<WrittenNumber> read_number(std::string_view text);

/// The same, for a number as programs write it: with a decimal point, and no thousands marked.
[[nodiscard]] std::optional<double> read_plain_number(std::string_view text);

}  // namespace elbowroom
