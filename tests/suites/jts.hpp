// The test files of JTS and GEOS, which share an XML format. Each file beside this one registers the judges of some
// operations, and jts_test.cpp runs them.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom::jts {

/// WKT, or WKB in hex.
[[nodiscard]] Geometry parse(const std::string& text);

/// One <op>, with the case's geometries put in for the arguments that name them.
struct Check {
  std::string arguments[3];
  std::string expected;
  std::string operands[2];  // of the case, for an operation that names none

  [[nodiscard]] Geometry first() const { return parse(arguments[0]); }
  [[nodiscard]] Geometry second() const { return parse(arguments[1]); }
};

struct Verdict {
  enum Kind : std::uint8_t { passed, failed, skipped };
  Kind kind;
  std::string detail;
};

/// For a check that asks what the library does not offer.
inline Verdict skip() { return {Verdict::skipped}; }

inline Verdict agrees(bool agreed, const auto& ours) {
  return agreed ? Verdict{Verdict::passed} : Verdict{Verdict::failed, fmt::format("ours is {}", ours)};
}

inline Verdict answers(const Check& check, bool ours) { return agrees(ours == (check.expected == "true"), ours); }

using Judge = std::function<Verdict(const Check&)>;

/// A check that is meant to fail. If it does not, that is a fault too.
struct Disagreement {
  std::string file;  // such as jts/general/TestValid.xml
  int case_number;   // from 1
  std::string operation;
};

/// Made once in a file, as a constant. Names of operations are in lower case.
struct Registration {
  Registration(std::initializer_list<std::pair<const std::string, Judge>> new_judges,
               std::initializer_list<Disagreement> new_disagreements = {}) {
    judges().insert(new_judges);
    disagreements().insert(disagreements().end(), new_disagreements);
  }

  static std::map<std::string, Judge>& judges() {
    static std::map<std::string, Judge> all;
    return all;
  }
  static std::vector<Disagreement>& disagreements() {
    static std::vector<Disagreement> all;
    return all;
  }
};

}  // namespace elbowroom::jts
