// The test files of Clipper2 and polygon-clipping. Their stored answers are rounded or missing, so each result is also
// held against exact winding numbers of the input, at points all over and just beside its own edges.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>

#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/validity.hpp"
#include "overlay/oracle.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;

struct Operation {
  Region (*of_regions)(const Region&, const Region&);
  std::function<bool(bool, bool)> of_points;
};
const std::map<std::string, Operation> operations{{"union", {union_of, std::logical_or()}},
                                                  {"intersection", {intersection, std::logical_and()}},
                                                  {"difference", {difference, std::greater()}},
                                                  {"xor", {symmetric_difference, std::not_equal_to()}}};

void expect_exact(const Region& result, const Region& input, const std::function<bool(Point)>& is_inside) {
  ASSERT_TRUE(is_valid(result));
  if (input.empty()) return;
  const Box& box = input.bounds();
  const double margin = 1024 * 0x1p-52 * magnitude(box);
  Random random(1);
  for (int i = 0; i < 400; ++i) {
    Point p{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
    if (i % 2 == 0 && !result.empty()) {
      const std::uint32_t at = random.below(result.points().size() - 1);
      p = Segment{result.points()[at], result.points()[at + 1]}.at(0.5) +
          direction(random.between(0, 360)) * 4 * margin;
    }
    if (oracle::covers(result, p) != is_inside(p)) {
      ASSERT_LE(oracle::distance_to_edges(input, p), margin);
    }
  }
}

class ClippingSuite : public testing::Test {
 protected:
  void SetUp() override {
    const char* corpus = std::getenv("ELBOWROOM_CORPUS");
    if (corpus == nullptr) GTEST_SKIP() << "ELBOWROOM_CORPUS is not set";
    suites = fs::path(corpus) / "suites";
  }
  fs::path suites;
};

TEST_F(ClippingSuite, PolygonClipping) {
  int compared = 0;
  for (const fs::path& folder : fs::directory_iterator(suites / "polygon-clipping")) {
    if (!fs::is_directory(folder)) continue;
    const std::vector<Feature> operands = read_features(folder / "args.geojson");
    const Region all = combined(operands).region;
    for (const auto& entry : operations) {
      SCOPED_TRACE(folder.filename().string() + " " + entry.first);
      const Operation& operation = entry.second;
      Region ours = repair(operands[0].geometry.region);
      for (const Feature& next : std::span(operands).subspan(1))
        ours = operation.of_regions(ours, next.geometry.region);
      expect_exact(ours, all, [&](Point p) {
        bool inside = oracle::covers(operands[0].geometry.region, p);
        for (const Feature& next : std::span(operands).subspan(1))
          inside = operation.of_points(inside, oracle::covers(next.geometry.region, p));
        return inside;
      });
      for (const fs::path& answer : {folder / (entry.first + ".geojson"), folder / "all.geojson"}) {
        if (!fs::exists(answer)) continue;
        const Region stored = combined(read_features(answer)).region;
        EXPECT_LE(area(symmetric_difference(ours, stored)), 1e-12 * length(all) * magnitude(all.bounds()));
        ++compared;
      }
    }
  }
  EXPECT_EQ(compared, 116);
}

struct ClipperCase {
  std::map<std::string, std::string> fields;  // their values in lower case
  std::map<std::string, Lines> paths;

  /// The negative rule is the positive one, with each ring reversed.
  Region rings(const std::string& section) {
    Region all;
    for (std::size_t i = 0; i < paths[section].size(); ++i) {
      std::vector<Point> ring(paths[section][i].begin(), paths[section][i].end());
      if (fields["FILLRULE:"] == "negative") std::ranges::reverse(ring);
      all.add_polygon(ring);
    }
    return all;
  }
  FillRule rule() {
    const std::string& name = fields["FILLRULE:"];
    return name == "evenodd" ? FillRule::even_odd : name == "nonzero" ? FillRule::non_zero : FillRule::positive;
  }
};

std::vector<ClipperCase> read_cases(const fs::path& path) {
  std::vector<ClipperCase> cases;
  std::ifstream file(path);
  for (std::string line, word; std::getline(file, line);) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream words(line);
    std::vector<Point> points;
    for (Point p; words >> p.x >> p.y;) points.push_back(p);
    if (!points.empty()) {
      cases.back().paths[word].add(points);
    } else if (words.clear(); words >> word) {
      if (word == "CAPTION:") cases.emplace_back();
      std::string& value = cases.back().fields[word];
      words >> value;
      for (char& letter : value) letter = static_cast<char>(std::tolower(letter));
    }
  }
  return cases;
}

bool fills(const Region& rings, FillRule rule, Point p) {
  int winding = 0;
  for (std::size_t ring = 0; ring < rings.ring_count(); ++ring) winding += oracle::winding(rings.closed_ring(ring), p);
  return rule == FillRule::even_odd ? winding % 2 != 0 : rule == FillRule::non_zero ? winding != 0 : winding > 0;
}

void check_lines(const Lines& lines, const Region& clip) {
  const Lines inside = intersection(lines, clip);
  const Lines outside = difference(lines, clip);
  EXPECT_NEAR(length(inside) + length(outside), length(lines), 1e-9);
  for (const Lines* part : {&inside, &outside}) {
    for (std::size_t line = 0; line < part->size(); ++line) {
      for (std::size_t i = 1; i < (*part)[line].size(); ++i) {
        const Point middle = Segment{(*part)[line][i - 1], (*part)[line][i]}.at(0.5);
        EXPECT_EQ(oracle::covers(clip, middle) || oracle::distance_to_edges(clip, middle) < 1e-12, part == &inside);
      }
    }
  }
}

TEST_F(ClippingSuite, Clipper2Booleans) {
  int count = 0;
  for (const std::string name : {"Polygons.txt", "Lines.txt", "PolytreeHoleOwner.txt"}) {
    for (ClipperCase& test : read_cases(suites / "clipper2" / name)) {
      SCOPED_TRACE(name + " " + test.fields["CAPTION:"]);
      const Operation& operation = operations.at(test.fields["CLIPTYPE:"]);
      const Region a = test.rings("SUBJECTS");
      const Region b = test.rings("CLIPS");
      const FillRule rule = test.rule();
      const Region ours = operation.of_regions(fill(a, rule), fill(b, rule));
      Region all = a;
      all.add(b);
      expect_exact(ours, all, [&](Point p) { return operation.of_points(fills(a, rule, p), fills(b, rule, p)); });
      // Clipper2 rounds each crossing to whole numbers, which moves an edge by less than 1.
      if (const double stored = std::stod(test.fields["SOL_AREA:"]); stored > 0) {
        EXPECT_NEAR(area(ours), stored, length(ours) / 2);
      }
      check_lines(test.paths["SUBJECTS_OPEN"], fill(b, rule));
      ++count;
    }
  }
  EXPECT_EQ(count, 147);
}

TEST_F(ClippingSuite, Clipper2Offsets) {
  std::vector<ClipperCase> cases = read_cases(suites / "clipper2/Offsets.txt");
  ASSERT_EQ(cases.size(), 2U);
  for (ClipperCase& test : cases) {
    const Region region = fill(test.rings("SUBJECTS"), FillRule::non_zero);
    const Region grown = offset(region, 1);
    EXPECT_TRUE(is_valid(grown));
    EXPECT_EQ(grown.polygon_count(), 1U);
    for (const Point p : grown.points()) ASSERT_NEAR(oracle::distance_to_edges(region, p), 1, 1.0 / 799);
  }
}

}  // namespace
}  // namespace elbowroom
