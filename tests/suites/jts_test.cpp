#include "suites/jts.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cstdlib>
#include <filesystem>
#include <pugixml.hpp>

#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"

namespace elbowroom::jts {

Geometry parse(const std::string& text) { return combined(parse_features(text)); }

namespace {

namespace fs = std::filesystem;

struct Tally {
  int passed = 0;
  int disagreed = 0;
  int skipped = 0;
};

std::string lower(const char* text) { return boost::to_lower_copy(std::string(text)); }

Check check_of(const pugi::xml_node& test_case, const pugi::xml_node& operation) {
  const auto argument = [&](const char* name) -> std::string {
    const char* value = operation.attribute(name).value();
    const pugi::xml_node geometry = test_case.child(lower(value).c_str());
    return geometry.empty() ? value : geometry.child_value();
  };
  return {{argument("arg1"), argument("arg2"), argument("arg3")},
          operation.child_value(),
          {test_case.child_value("a"), test_case.child_value("b")}};
}

Verdict judge(const std::string& operation, const Check& check) {
  const auto found = Registration::judges().find(operation);
  try {
    return found == Registration::judges().end() ? skip() : found->second(check);
  } catch (const Error& error) {
    return {Verdict::failed, error.what()};
  }
}

void run_file(const fs::path& path, const std::string& name, std::map<std::string, Tally>& tallies) {
  pugi::xml_document document;
  ASSERT_TRUE(document.load_file(path.c_str(), pugi::parse_default | pugi::parse_trim_pcdata)) << name;
  int number = 0;
  for (const pugi::xml_node test_case : document.child("run").children("case")) {
    ++number;
    for (const pugi::xpath_node& found : test_case.select_nodes("test/op")) {
      const std::string operation = lower(found.node().attribute("name").value());
      const Check check = check_of(test_case, found.node());
      const Verdict verdict = judge(operation, check);
      const bool listed = std::ranges::any_of(Registration::disagreements(), [&](const Disagreement& known) {
        return known.file == name && known.case_number == number && known.operation == operation;
      });
      if ((verdict.kind == Verdict::failed) != listed) {
        ADD_FAILURE() << fmt::format("{} case {} {}: {:.300}, and stored is {:.300}\n{:.300}\n{:.300}", name, number,
                                     operation, listed ? "listed in vain" : verdict.detail, check.expected,
                                     check.arguments[0], check.arguments[1]);
      }
      Tally& tally = tallies[operation];
      ++(verdict.kind == Verdict::passed   ? tally.passed
         : verdict.kind == Verdict::failed ? tally.disagreed
                                           : tally.skipped);
    }
  }
}

void run_suite(const std::string& suite) {
  const char* corpus = std::getenv("ELBOWROOM_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "ELBOWROOM_CORPUS is not set";
  const fs::path suites = fs::path(corpus) / "suites";
  std::map<std::string, Tally> tallies;
  for (const fs::path& path : fs::recursive_directory_iterator(suites / suite)) {
    if (path.extension() == ".xml") run_file(path, path.lexically_relative(suites).generic_string(), tallies);
  }
  for (const auto& [operation, tally] : tallies) {
    fmt::print("suite {:5} {:18} {:4} passed {:4} differ {:4} skipped\n", suite, operation, tally.passed,
               tally.disagreed, tally.skipped);
  }
  EXPECT_TRUE(std::ranges::any_of(tallies, [](const auto& entry) { return entry.second.passed > 0; }));
}

TEST(Suites, Jts) { run_suite("jts"); }
TEST(Suites, Geos) { run_suite("geos"); }

}  // namespace
}  // namespace elbowroom::jts
