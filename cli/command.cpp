#include "command.hpp"

#include <fmt/format.h>

#include <charconv>
#include <limits>

#include "elbowroom/error.hpp"
#include "elbowroom/threads.hpp"
#include "formats/numbers.hpp"

namespace elbowroom::cli {
namespace {

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

}  // namespace

void read(const std::string& typed, std::string& value) {
  // An unset shell variable would otherwise make `--inside "$ROOM"` pass as not given.
  if (typed.empty()) throw Error("the value is empty");
  value = typed;
}

void read(const std::string& typed, double& value) {
  const std::optional<double> number = read_plain_number(without_spaces(typed));
  if (!number) throw Error(fmt::format("expected a number such as 2.5, not \"{}\"", typed));
  value = *number;
}

void read(const std::string& typed, Point& value) {
  std::vector<std::string> items;
  read(typed, items);
  if (items.size() != 2) throw Error(fmt::format("expected X,Y such as 12.5,40, not \"{}\"", typed));
  read(items[0], value.x);
  read(items[1], value.y);
}

void read(const std::string& typed, std::vector<std::string>& values) {
  const std::size_t before = values.size();
  for (std::string_view rest = typed; !rest.empty();) {
    const std::string_view item = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    if (!without_spaces(item).empty()) values.emplace_back(without_spaces(item));
  }
  // An unset shell variable would otherwise turn `--move "$LAYERS"` into "move everything".
  if (values.size() == before) throw Error("the list is empty");
}

std::uint64_t read_whole_number(const std::string& typed, std::uint64_t least, std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, failure] = std::from_chars(typed.data(), typed.data() + typed.size(), value);
  if (failure != std::errc() || end != typed.data() + typed.size() || value < least || value > most) {
    throw Error(fmt::format("expected a whole number from {} to {}, not \"{}\"", least, most, typed));
  }
  return value;
}

Parameter& Syntax::action(std::string names, std::string placeholder, std::string help, Parameter::Take take) {
  parameters.push_back({std::move(names), std::move(placeholder), std::move(help), std::move(take)});
  return parameters.back();
}

void Syntax::operand(const std::string& placeholder, const std::string& help, std::string& value) {
  option(placeholder, "", help, value).required = true;
}

void Syntax::operand(const std::string& placeholder, const std::string& help, std::optional<std::string>& value) {
  option(placeholder, "", help, value);
}

void Syntax::flag(std::string names, std::string help, bool& value, bool when_given) {
  action(std::move(names), "", std::move(help), [&value, when_given](const std::string&) { value = when_given; });
}

void Syntax::threads_option() {
  action("--threads", "N", "How many threads to use; the result is the same (default: one a core)",
         [](const std::string& typed) { set_threads(static_cast<unsigned>(read_whole_number(typed, 0, 4096))); });
}

void Syntax::seed_option(std::uint64_t& seed) {
  action("--seed", "N", "The same seed gives the same result (default: 0)", [&seed](const std::string& typed) {
    seed = read_whole_number(typed, 0, std::numeric_limits<std::uint64_t>::max());
  });
}

}  // namespace elbowroom::cli
