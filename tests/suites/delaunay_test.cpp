#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "mesh/validate.hpp"

namespace elbowroom {
namespace {

/// A JSON file is a list of pairs. A text file has the numbers of its points and edges, and then the points.
std::vector<Point> read_points(const std::filesystem::path& path) {
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '[' || c == ']' || c == ','; }, ' ');
  std::istringstream numbers(text);
  std::size_t count = text.size();
  if (std::size_t edges = 0; path.extension() == ".txt") numbers >> count >> edges;
  std::vector<Point> points;
  for (Point point; points.size() < count && numbers >> point.x >> point.y;) points.push_back(point);
  return points;
}

void expect_valid(const std::string& suite, int expected_files) {
  const char* corpus = std::getenv("ELBOWROOM_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "ELBOWROOM_CORPUS is not set";
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(corpus + ("/suites/" + suite))) {
    if (!file.path().has_extension()) continue;
    ++files;
    for (const double scale : {1e-9, 1e-2, 1.0, 1e2, 1e9}) {
      std::vector<Point> points = read_points(file.path());
      ASSERT_GE(points.size(), 3) << file.path();
      for (Point& point : points) point = point * scale;
      EXPECT_EQ(testing::delaunay_fault(Delaunay(points)), "") << file.path() << " times " << scale;
    }
  }
  EXPECT_EQ(files, expected_files);
}

TEST(Suites, Delaunator) { expect_valid("delaunator", 6); }

TEST(Suites, ThePointsOfCdt) { expect_valid("cdt", 24); }

}  // namespace
}  // namespace elbowroom
