// Sums of real pieces, against the union of the sums of convex parts that are worked out here.
#include "elbowroom/minkowski.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>

#include "elbowroom/booleans.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/validity.hpp"

namespace elbowroom {
namespace {

using Ring = std::vector<Point>;

struct Piece {
  Region region;
  std::vector<Ring> parts;
};

/// Ear clipping. The corpus's coordinates are short enough for the products to have the right sign.
std::vector<Ring> ears_of(Ring ring) {
  double twice_area = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) twice_area += cross(ring[i], ring[(i + 1) % ring.size()]);
  if (twice_area < 0) std::ranges::reverse(ring);
  std::vector<Ring> ears;
  for (std::size_t misses = 0; ring.size() > 2 && misses <= ring.size();) {
    std::ranges::rotate(ring, ring.begin() + 1);
    const Point a = ring[0], b = ring[1], c = ring[2];
    const auto in_ear = [&](Point p) {
      return cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0 && cross(a - c, p - c) >= 0;
    };
    const double size = cross(b - a, c - a);
    if (size < 0 || (size > 0 && std::any_of(ring.begin() + 3, ring.end(), in_ear))) {
      ++misses;
      continue;
    }
    if (size > 0) ears.push_back({a, b, c});
    ring.erase(ring.begin() + 1);
    misses = 0;
  }
  EXPECT_EQ(ring.size(), 2U);
  return ears;
}

Piece piece_of(const Ring& ring) { return {Region(ring), ears_of(ring)}; }

Region sum_of_parts(const Piece& a, const Piece& b) {
  std::vector<Region> hulls;
  for (const Ring& first : a.parts) {
    for (const Ring& second : b.parts) {
      Ring sums;
      for (const Point p : first) {
        for (const Point q : second) sums.push_back(p + q);
      }
      hulls.emplace_back(convex_hull(sums));
    }
  }
  return union_all(hulls);
}

void check_all_pairs(const std::vector<Piece>& pieces) {
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (std::size_t j = i; j < pieces.size(); ++j) {
      SCOPED_TRACE(testing::Message() << "pieces " << i << " and " << j);
      const Region expected = sum_of_parts(pieces[i], pieces[j]);
      for (const auto& [a, b] : {std::pair(i, j), std::pair(j, i)}) {
        const Region sum = minkowski_sum(pieces[a].region, pieces[b].region);
        ASSERT_TRUE(is_valid(sum));
        ASSERT_LE(area(symmetric_difference(sum, expected)), 1e-13 * area(expected));
      }
    }
  }
}

/// Each piece is the array of [x, y] after the key "data", with its first point repeated.
void read_esicup(std::istream& file, std::vector<Piece>& pieces) {
  for (std::string word; file >> word;) {
    if (word != R"("data":)") continue;
    Ring ring;
    for (char mark = 0; file >> mark && mark != ']';) {
      Point& point = ring.emplace_back();
      file >> mark >> point.x >> mark >> point.y >> mark;
    }
    ring.pop_back();
    pieces.push_back(piece_of(ring));
  }
}

/// A count, and that many points. The suite's fractions are all whole numbers.
Ring read_cgal_ring(std::istream& file) {
  const auto number = [&] {
    std::string word;
    file >> word;
    return std::stod(word);
  };
  Ring ring(static_cast<std::size_t>(number()));
  for (Point& point : ring) point = {number(), number()};
  return ring;
}

/// A square with a square hole, which runs the other way. Its parts are the four trapezoids between the two.
Piece read_cgal_frame(std::istream& file) {
  const Ring shell = read_cgal_ring(file);
  int holes = 0;
  file >> holes;
  const Ring hole = read_cgal_ring(file);
  Piece frame{Region(shell), {}};
  frame.region.add_hole(hole);
  for (std::size_t i = 0; i < 4; ++i)
    frame.parts.push_back({shell[i], shell[(i + 1) % 4], hole[3 - i], hole[(4 - i) % 4]});
  return frame;
}

TEST(Suites, MinkowskiSumsOfEsicupPieces) {
  const char* corpus = std::getenv("ELBOWROOM_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "ELBOWROOM_CORPUS is not set";
  std::vector<Piece> pieces;
  for (const char* name : {"albano", "dagli", "jakobs2", "shapes0", "shirts", "swim", "trousers"}) {
    std::ifstream file(std::string(corpus) + "/shapes/" + name + ".json");
    read_esicup(file, pieces);
  }
  ASSERT_EQ(pieces.size(), 82U);
  check_all_pairs(pieces);
}

TEST(Suites, MinkowskiSumsOfCgalExamples) {
  const char* corpus = std::getenv("ELBOWROOM_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "ELBOWROOM_CORPUS is not set";
  const std::string folder = std::string(corpus) + "/suites/cgal-minkowski/";
  std::vector<Piece> pieces;
  for (const std::string name : {"holes", "rooms_star", "spiked", "tight"}) {
    std::ifstream file(folder + name + ".dat");
    while (file >> std::ws, file.good())
      pieces.push_back(name == "holes" ? read_cgal_frame(file) : piece_of(read_cgal_ring(file)));
  }
  ASSERT_EQ(pieces.size(), 6U);
  check_all_pairs(pieces);
}

}  // namespace
}  // namespace elbowroom
