// What a command is. To add one, write a file in commands/ and list it in commands.hpp.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom::cli {

/// Each reads one value as the user typed it, or throws an Error that says what was expected.
void read(const std::string& typed, std::string& value);
void read(const std::string& typed, double& value);
void read(const std::string& typed, Point& value);
/// Items are parted by commas, and are added to those already there.
void read(const std::string& typed, std::vector<std::string>& values);
[[nodiscard]] std::uint64_t read_whole_number(const std::string& typed, std::uint64_t least, std::uint64_t most);

template <class T>
void read(const std::string& typed, std::optional<T>& value) {
  read(typed, value.emplace());
}

/// An operand, option or flag.
struct Parameter {
  using Take = std::function<void(const std::string& typed)>;

  std::string names;        ///< "DRAWING" for an operand, "-o,--output" for an option or flag.
  std::string placeholder;  ///< What help shows for an option's value. A flag has none.
  std::string help;
  Take take;
  bool required = false;
  bool repeatable = false;
};

/// How a command is typed, and what its help says. It keeps the parser's large header out of the commands.
struct Syntax {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  ///< Each without the leading "elbowroom ".
  std::string notes;
  std::vector<Parameter> parameters;

  /// An option that calls `take`. The result is good until the next parameter is added.
  Parameter& action(std::string names, std::string placeholder, std::string help, Parameter::Take take);
  /// An option that sets `value`, if it is given.
  template <class T>
  Parameter& option(const std::string& names, const std::string& placeholder, const std::string& help, T& value) {
    return action(names, placeholder, help, [&value](const std::string& typed) { read(typed, value); });
  }
  void operand(const std::string& placeholder, const std::string& help, std::string& value);
  void operand(const std::string& placeholder, const std::string& help, std::optional<std::string>& value);
  void flag(std::string names, std::string help, bool& value, bool when_given = true);
  void threads_option();
  void seed_option(std::uint64_t& seed);
};

enum class Answer : std::uint8_t { yes, no };

class Command {
 public:
  virtual ~Command() = default;
  /// Ties the parameters to the command's own members.
  [[nodiscard]] virtual Syntax syntax() = 0;
  /// Throws on an error. Large results are best kept in members, which the program never spends time destroying.
  [[nodiscard]] virtual Answer run() = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

}  // namespace elbowroom::cli
