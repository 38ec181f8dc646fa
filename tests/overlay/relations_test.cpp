#include "elbowroom/relations.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <string>

#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/predicates.hpp"
#include "overlay/lattice.hpp"
#include "overlay/nearby_rings.hpp"
#include "overlay/tour.hpp"
#include "polygon/extent.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

using lattice::Path;
using lattice::Place;

enum class Part : std::uint8_t { exterior, boundary, interior };

struct Oracle {
  explicit Oracle(const Geometry& geometry) : region(geometry.region) {
    for (std::size_t ring = 0; ring < region.ring_count(); ++ring) lattice::add_edges(region.closed_ring(ring), rings);
    for (const Point point : geometry.points) points.push_back({point, point});
    for (std::size_t line = 0; line < geometry.lines.size(); ++line) {
      const std::span<const Point> path = geometry.lines[line];
      const std::size_t before = lines.size();
      lattice::add_edges(path, lines);
      if (lines.size() == before) points.push_back({path[0], path[0]});
      ends.insert(ends.end(), {{path.front(), path.front()}, {path.back(), path.back()}});
    }
    for (const auto* part : {&rings, &lines, &points}) all.insert(all.end(), part->begin(), part->end());
  }

  static std::ptrdiff_t count_at(const std::vector<Segment>& edges, const Place& p) {
    return std::ranges::count_if(edges, [&](const Segment& edge) { return lattice::is_on(edge, p); });
  }

  [[nodiscard]] Part part_at(const Place& p) const {
    std::vector<Place> around = lattice::next_to(p, rings, true);
    if (around.empty()) around = {p};
    const auto filled = [&](const Place& place) { return lattice::fill_at(region, place).polygons > 0; };
    if (std::ranges::all_of(around, filled)) return Part::interior;
    if (std::ranges::any_of(around, filled)) return Part::boundary;
    if (count_at(lines, p) > 0) return count_at(ends, p) % 2 == 1 ? Part::boundary : Part::interior;
    return count_at(points, p) > 0 ? Part::interior : Part::exterior;
  }

  const Region& region;
  std::vector<Segment> rings, lines, points, ends, all;
};

/// A letter for each relation that holds.
std::string letters(bool meet, bool intersect, bool overlap, bool cover, bool contain) {
  return {meet ? 'm' : '-', intersect ? 'i' : '-', overlap ? 'o' : '-', cover ? 'v' : '-', contain ? 'c' : '-'};
}

template <class Shape>
std::string relations(const Shape& a, const Shape& b) {
  return letters(outlines_meet(a, b), intersects(a, b), overlaps(a, b), covers(a, b), contains(a, b));
}

std::string by_brute_force(const Oracle& a, const Oracle& b) {
  std::vector<Segment> edges = a.all;
  edges.insert(edges.end(), b.all.begin(), b.all.end());
  bool meet = false, intersect = false, overlap = false, sticks_out = false;
  for (const Place& node : lattice::nodes_of(edges)) {
    meet = meet || (Oracle::count_at(a.all, node) > 0 && Oracle::count_at(b.all, node) > 0);
    for (const auto& places : {{node}, lattice::next_to(node, edges, false), lattice::next_to(node, edges, true)}) {
      for (const Place& place : places) {
        const Part in_a = a.part_at(place);
        const Part in_b = b.part_at(place);
        intersect = intersect || (in_a != Part::exterior && in_b != Part::exterior);
        overlap = overlap || (in_a == Part::interior && in_b == Part::interior);
        sticks_out = sticks_out || (in_a == Part::exterior && in_b != Part::exterior);
      }
    }
  }
  return letters(meet, intersect, overlap, intersect && !sticks_out, overlap && !sticks_out);
}

Geometry line(const Path& path) { return {.lines = Lines(path)}; }

TEST(Relations, AgreeWithBruteForceAtEveryScale) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    Random random(seed);
    const Geometry a = lattice::random_geometry(random);
    const Geometry b = seed % 50 == 0 ? a : lattice::random_geometry(random);
    const std::string expected = by_brute_force(Oracle(a), Oracle(b));
    ++seen[expected];
    for (const Transform& map : lattice::exact_maps())
      ASSERT_EQ(relations(lattice::mapped(a, map), lattice::mapped(b, map)), expected) << "seed " << seed;
  }
  for (const char* kind : {"-----", "m----", "mi---", "mio--", "mi-v-", "miovc", "-iovc", "-io--"})
    EXPECT_GE(seen[kind], 5) << kind;
}

TEST(Relations, OfSmallRingsAgreeWithBruteForce) {
  Random random(1);
  const auto ring = [&] {
    const auto place = [&](std::uint32_t size) {
      return Point{static_cast<double>(random.below(size)), static_cast<double>(random.below(size))};
    };
    const Point corner = place(3);
    Path path(1 + random.below(6));
    for (Point& point : path) point = corner + place(4);
    return Geometry{.region = Region(path)};
  };
  for (int round = 0; round < 6000; ++round) {
    const Geometry a = ring();
    const Geometry b = ring();
    ASSERT_EQ(relations(a, b), by_brute_force(Oracle(a), Oracle(b))) << "round " << round;
  }
}

/// With so many edges and rings, pairs are searched for and points located in batches.
TEST(Relations, OfLargeShapesAgreeWithTheTour) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    Geometry a, b;
    for (int cell = 0; cell < 64; ++cell) {
      const int row = cell / 8;
      const Point centre{cell % 8 * 16.0, row * 16.0};
      const auto square = [&](Point at, double half) { return Region(Box{at, at}.grown(half)); };
      a.region.add(square(centre, 4));
      if (random.below(100) == 0) a.region.add_hole(square(centre, 1).ring(0));
      const Point aside{random.below(60) == 0 ? 1.0 * random.below(9) : seed % 2 * 8.0, 0};
      const Region part = square(centre + aside, 2);
      if (seed % 3 != 0) b.region.add(part);
      if (seed % 3 == 0) cell % 2 == 0 ? b.lines.add(part.ring(0)) : b.points.push_back(centre + aside);
    }
    const overlay::Operand first(a), second(b);
    const unsigned found = overlay::tour(first, second, first.bounds.grown(99), 0);
    const bool intersect = found & overlay::shared_point, overlap = found & overlay::shared_interior;
    const bool within = !(found & overlay::second_sticks_out);
    bool meet = false;
    const Oracle of_a(a), of_b(b);
    for (const Segment& one : of_a.all) {
      for (const Segment& other : of_b.all) meet = meet || intersects(one, other);
    }
    const std::string expected = letters(meet, intersect, overlap, intersect && within, overlap && within);
    ASSERT_EQ(relations(a, b), expected) << seed;
    ++seen[expected];
  }
  for (const char* kind : {"-----", "mi---", "mio--", "miovc", "-iovc", "-io--"}) EXPECT_GE(seen[kind], 3) << kind;
}

/// The last four of `relations`.
std::string by_tour(const Region& a, const Region& b) {
  const unsigned found = overlay::tour(overlay::Operand(a), overlay::Operand(b), a.bounds().grown(999), 0);
  const bool intersect = found & overlay::shared_point, within = !(found & overlay::second_sticks_out);
  return letters(false, intersect, found & overlay::shared_interior, intersect && within, intersect && within)
      .substr(1);
}

TEST(Relations, OfASmallRegionAmongManyRingsAgreeWithTheTour) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const auto somewhere = [&](std::uint32_t count, double scale) {
      Path path = lattice::random_path(random, count);
      const Point corner{1.0 * random.below(30), 1.0 * random.below(30)};
      for (Point& point : path) point = corner + point * scale;
      return path;
    };
    Region many(Box{{0, 0}, {36, seed % 2 == 0 ? 36.0 : 12.0}});
    many.add_polygon(Path{{0, 35}, {1, 36}, {0, 36}});
    if (seed % 4 == 0) many.add(Region(Box{{2, 2}, {30, 30}}));
    while (many.ring_count() < 50) {
      const Path ring = somewhere(3 + random.below(3), 1 + random.below(2));
      random.below(seed % 2 == 0 ? 30 : 3) == 0 ? many.add_polygon(ring) : many.add_hole(ring);
    }
    for (int round = 0; round < 20; ++round) {
      const Region small(somewhere(3 + random.below(2), 0.5));
      ASSERT_TRUE(overlay::has_many_rings_beside(many, small.bounds()));
      const std::string expected = by_tour(many, small);
      ASSERT_EQ(relations(many, small).substr(1), expected) << seed << ' ' << round;
      ASSERT_EQ(relations(small, many).substr(1, 2), expected.substr(0, 2)) << seed << ' ' << round;
      ++seen[expected];
    }
  }
  for (const char* kind : {"----", "i---", "io--", "iovc"}) EXPECT_GE(seen[kind], 3) << kind;
}

TEST(Relations, OfPiecesCutFromARegionAgreeWithTheTour) {
  Random random(4);
  const auto star = [&](Point centre, double radius, int count) {
    Path ring;
    for (int i = 0; i < count; ++i)
      ring.push_back(centre + direction(360.0 * i / count) * radius * random.between(0.8, 1));
    return Region(ring);
  };
  std::map<std::string, int> seen;
  for (int round = 0; round < 200; ++round) {
    const Region whole = star({}, 10, 60);
    const Region piece = intersection(whole, star(direction(random.between(0, 360)) * 8, 5, 8));
    const std::string expected = by_tour(whole, piece);
    ASSERT_EQ(relations(whole, piece).substr(1), expected) << round;
    ++seen[expected];
  }
  for (const char* kind : {"io--", "iovc"}) EXPECT_GE(seen[kind], 10) << kind;
}

/// The sides of its box that `region` claims to fill up to.
unsigned claimed_sides(const Region& region) {
  unsigned sides = 0;
  for (int side = 0; side < 4; ++side) {
    Box box = region.bounds();
    double& moved = *std::array{&box.min.x, &box.min.y, &box.max.x, &box.max.y}[side];
    moved = side < 2 ? infinity : -infinity;
    sides |= (FilledSides::leave(region, box) ? 1U : 0U) << side;
  }
  return sides;
}

/// The sides of its box that the image of a lattice region under `map` does fill up to.
unsigned filled_sides(const Geometry& geometry, const Transform& map) {
  const Oracle oracle(geometry);
  Box filled;
  for (const Point vertex : geometry.region.points()) {
    if (oracle.part_at(lattice::place_of(vertex)) != Part::exterior) filled.add(map(vertex));
  }
  return ~sides_beyond(lattice::mapped(geometry, map).region.bounds(), filled) & 15;
}

TEST(FilledSides, AreTrulyFilledOnEveryTarget) {
  std::vector<Region> regions;
  std::vector<unsigned> filled;
  Random random(5);
  for (int round = 0; round < 1500; ++round) {
    // Going back over part of the way makes spikes, and repeats make the ring long.
    Path path = lattice::random_path(random, 1 + random.below(7));
    for (std::size_t back = path.size() - 1; back > 0 && random.below(2) == 0;) path.push_back(path[--back]);
    if (round % 3 == 0) path.insert(path.begin(), random.below(50), Point(path.front()));
    std::ranges::rotate(path, path.begin() + random.below(path.size()));
    Geometry geometry{.region = Region(path)};
    if (round % 5 == 0) geometry.region.add_hole(lattice::random_path(random, 3));
    if (round % 7 == 0) geometry.region.add_polygon(lattice::random_path(random, 3));
    ASSERT_EQ(lattice::mapped(geometry, {}), geometry);
    for (const Transform& map : lattice::exact_maps()) {
      regions.push_back(lattice::mapped(geometry, map).region);
      filled.push_back(filled_sides(geometry, map));
    }
  }
  expect_same_everywhere([&] {
    std::vector<unsigned> claimed;
    for (const Region& region : regions) {
      Region copy;
      copy.add(region);
      EXPECT_EQ(copy.bounds(), bounds(region.points()));
      claimed.push_back(claimed_sides(copy));
      EXPECT_EQ(claimed.back() & ~filled[claimed.size() - 1], 0U) << claimed.size() - 1;
    }
    EXPECT_GT(std::ranges::count(claimed, 15U), 500);
    return claimed;
  });
}

TEST(FilledSides, LeaveOutASpikeWhoseStepsOverflow) {
  EXPECT_EQ(claimed_sides(Region(Box{{0, 0}, {1, 1}})), 15U);
  const double far = 0x1p1023;
  EXPECT_EQ(claimed_sides({{-far, -far}, {far, far}, {0, 0}}), 0U);
  EXPECT_EQ(claimed_sides({{0, 0}, {0x1p-1070, 2}, {0x1p-1071, 1}}), 0U);
}

TEST(FiniteBounds, AreEmptyWhereverACoordinateIsNotFiniteOnEveryTarget) {
  expect_same_everywhere([] {
    for (std::size_t count = 1; count < 20; ++count) {
      for (std::size_t at = 0; at < 2 * count; ++at) {
        for (const double bad : {infinity, -infinity, std::nan("")}) {
          Path path(count, {-0.0, 0.0});
          EXPECT_FALSE(std::signbit(finite_bounds(path).min.x) || std::signbit(finite_bounds(path).max.x));
          (at % 2 == 0 ? path[at / 2].x : path[at / 2].y) = bad;
          EXPECT_TRUE(finite_bounds(path).empty());
          EXPECT_THROW(Region{path}, Error);
        }
      }
    }
    return 0;
  });
}

TEST(Relations, OfSquares) {
  const Region square(Box{{0, 0}, {4, 4}});
  EXPECT_EQ(relations(square, square), "miovc");
  EXPECT_EQ(relations(square, Region(Box{{1, 1}, {2, 2}})), "-iovc");
  EXPECT_EQ(relations(square, Region(Box{{4, 4}, {5, 5}})), "mi---");
  EXPECT_EQ(relations(square, Region(Box{{std::nextafter(4.0, 5.0), 0}, {5, 5}})), "-----");
  EXPECT_EQ(relations(square, Region(Box{{std::nextafter(4.0, 3.0), 0}, {5, 5}})), "mio--");
  EXPECT_EQ(relations(square, Region()), "-----");
  EXPECT_EQ(relations(Region(), Region()), "-----");
  EXPECT_EQ(relations(Geometry{.region = square}, line({{0, 0}, {4, 0}})), "mi-v-");
}

TEST(Relations, NeedNoDoubleAtACrossing) {
  // The bow tie's halves meet at (2/3, 2/3), and the last line passes between them just there.
  const Path bow_tie{{0, 0}, {2, 2}, {1, 0}, {0, 2}};
  EXPECT_EQ(relations(line(bow_tie), line({{0.5, 0.5}, {1, 1}})), "miovc");
  EXPECT_EQ(relations(Geometry{.region = Region(bow_tie)}, line({{0, -2}, {1, 2}})), "mi---");
}

TEST(Relations, OfShapesWithManyParts) {
  Region black, white;
  for (int row = 0; row < 40; ++row) {
    for (int column = 0; column < 40; ++column) {
      const Point corner{0.1 * column, 0.1 * row};
      ((row + column) % 2 == 0 ? black : white).add(Region(Box{corner, {0.1 * (column + 1), 0.1 * (row + 1)}}));
    }
  }
  EXPECT_EQ(relations(black, white), "mi---");
  Region board = black;
  board.add(white);
  const Region across{{0.05, 0.03}, {3.97, 1.01}, {2.03, 3.99}};
  EXPECT_EQ(relations(board, across), "miovc");
  EXPECT_EQ(relations(difference(board, Region(Box{{2.01, 2.01}, {2.02, 2.02}})), across), "-io--");
}

TEST(Relations, RefuseAPointThatIsNotFinite) {
  EXPECT_THROW((void)intersects(Geometry{.points = {{0, std::nan("")}}}, line({{0, 0}, {1, 1}})), Error);
}

}  // namespace
}  // namespace elbowroom
