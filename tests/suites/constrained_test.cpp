#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "elbowroom/transform.hpp"
#include "mesh/constrained_oracle.hpp"

namespace elbowroom {
namespace {

/// The numbers of points and of edges, then the points, then each edge as two positions in those.
Geometry read_cdt(std::istream& file) {
  std::size_t points = 0;
  std::size_t edges = 0;
  file >> points >> edges;
  Geometry geometry{.points = std::vector<Point>(points)};
  for (Point& point : geometry.points) file >> point.x >> point.y;
  for (std::size_t from = 0, to = 0; geometry.lines.size() < edges && file >> from >> to;)
    geometry.lines.add(std::array{geometry.points.at(from), geometry.points.at(to)});
  EXPECT_TRUE(file);
  return geometry;
}

/// A JSON array of rings of [x, y], the shell first.
Geometry read_earcut(std::istream& file) {
  Region region;
  std::vector<Point> ring;
  int depth = 0;
  for (char mark = 0; file >> mark;) {
    if (mark == '[' && ++depth == 3) {
      Point& point = ring.emplace_back();
      file >> point.x >> mark >> point.y;
    } else if (mark == ']' && --depth == 1) {
      region.empty() ? region.add_polygon(ring) : region.add_hole(ring);
      ring.clear();
    }
  }
  EXPECT_EQ(depth, 0);
  return {.region = region};
}

void check_suite(const std::string& folder, Geometry (*read)(std::istream&), int expected_cases) {
  const char* corpus = std::getenv("ELBOWROOM_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "ELBOWROOM_CORPUS is not set";
  int cases = 0;
  for (const auto& entry : std::filesystem::directory_iterator(corpus + ("/suites/" + folder))) {
    if (!entry.path().has_extension()) continue;
    std::ifstream file(entry.path());
    const Geometry original = read(file);
    for (const double scale : {1e-9, 1.0, 1e9}) {
      SCOPED_TRACE(testing::Message() << entry.path().filename() << " times " << scale);
      const Geometry geometry = transformed(original, Transform::scale(scale, scale));
      oracle::expect_constrained_delaunay(geometry);
      oracle::expect_triangles_and_pieces(geometry.region);
      oracle::expect_concave_hull(geometry, 0);
    }
    ++cases;
  }
  EXPECT_EQ(cases, expected_cases);
}

TEST(Suites, Cdt) { check_suite("cdt", read_cdt, 24); }
TEST(Suites, Earcut) { check_suite("earcut/fixtures", read_earcut, 40); }

}  // namespace
}  // namespace elbowroom
