#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>
#include <vector>

#include "command.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom::cli {

/// An option that takes one of a few words, in any letter case.
template <class Value, class Target>
void add_choice(Syntax& syntax, const std::string& names, const std::string& help, Target& target,
                const std::vector<std::pair<std::string, Value>>& choices) {
  std::string words;
  for (const auto& choice : choices) words += (words.empty() ? "" : "|") + choice.first;
  syntax.action(names, words, help, [&target, choices, words](const std::string& typed) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    const auto found = std::ranges::find_if(
        choices, [&](const auto& choice) { return std::ranges::equal(choice.first, typed, {}, {}, lower); });
    if (found == choices.end()) throw Error("expected " + words + ", not \"" + typed + '"');
    target = found->second;
  });
}

}  // namespace elbowroom::cli
