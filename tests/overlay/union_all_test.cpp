#include <gtest/gtest.h>

#include <set>

#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/monitor.hpp"
#include "elbowroom/transform.hpp"
#include "elbowroom/voronoi.hpp"
#include "overlay/patchworks.hpp"
#include "overlay/results.hpp"
#include "overlay/shared_edges.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

/// Tiles that share their edges, loose tangles, or a deep pile of them.
std::vector<Region> many(int kind, Random& random) {
  std::vector<Region> regions;
  const Transform place = Transform::rotate(random.between(0, 90));
  for (int i = 0; i < 900; ++i) {
    const Point at{std::floor(i / 30.0), 1.0 * (i % 30)};
    Ring ring{at, at + Point{1, 0}, at + Point{1, 1}, at + Point{0, 1}};
    if (kind > 0 || random.below(20) == 0) {
      for (Point& p : ring) p = at + Point{random.share(), random.share()} * (kind == 2 ? 9 : 1.3);
    }
    if (random.below(2) == 0) std::ranges::reverse(ring);
    for (Point& p : ring) p = place(p);
    if (random.below(10) != 0) regions.emplace_back(ring);
  }
  return regions;
}

TEST(UnionAll, CoversWhatAnyPartCovers) {
  Random random(1);
  for (int round = 0; round < 9; ++round) {
    const std::vector<Region> regions = many(round % 3, random);
    const Region result = union_all(regions);
    ASSERT_TRUE(is_sound(result));
    for (int i = 0; i < 500; ++i) {
      const Point p{random.between(-30, 30), random.between(0, 45)};
      ASSERT_EQ(oracle::covers(result, p),
                std::ranges::any_of(regions, [&](const Region& part) { return oracle::covers(part, p); }));
    }
    if (round < 3) expect_same_everywhere([&] { return union_all(regions); });
  }
}

TEST(UnionAll, InPartsGivesWhatOnePassDoes) {
  Random random(2);
  for (const int side : {100, 220, 900}) {
    std::vector<Region> boxes(4500);
    Region all;
    for (Region& one : boxes) {
      const Point at{1.0 * random.below(side), 1.0 * random.below(side)};
      one = Region(Box{at, at + Point{1.0 + random.below(3), 1.0 + random.below(3)}});
      all.add(one);
    }
    const Region united = union_all(boxes);
    EXPECT_EQ(united, repair(united));
    EXPECT_TRUE(symmetric_difference(united, all).empty());
  }
}

/// Squares and triangles of a lattice in rows: some twice, some backwards, and some with a hole, a spike or a -0.
std::vector<Region> odd_tiles(int side, Random& random) {
  std::vector<Region> tiles;
  for (int cell = 0; cell < side * side; ++cell) {
    const Point at{1.0 * (cell % side), std::floor(1.0 * cell / side)};
    for (std::uint32_t copies = (random.below(8) + 5) / 6; copies > 0; --copies) {
      Ring ring{at, at + Point{1, 0}, at + Point{1, 1}, at + Point{0, 1}};
      const std::uint32_t kind = random.below(20);
      if (kind == 0) ring.erase(ring.begin() + random.below(4));
      if (kind == 1) ring.insert(ring.end(), {at + Point{0, 2}, at + Point{0, 1}});
      if (kind == 2) std::swap(ring[0], ring[1]);
      if (kind == 3) ring.insert(ring.begin() + 1, {at, at + Point{0.5, 0}});
      if (kind == 4) ring[2] = at + Point{2, 2};
      if (ring[0].x == 0 && random.below(2) == 0) ring[0].x = -0.0;
      std::rotate(ring.begin(), ring.begin() + random.below(ring.size()), ring.end());
      if (random.below(2) == 0) std::ranges::reverse(ring);
      tiles.emplace_back(ring);
      if (kind == 5) tiles.back().add_hole(Ring{at, at + Point{0.5, 0.25}, at + Point{0.25, 0.5}});
    }
  }
  return tiles;
}

TEST(UnionAll, OfTilesCoversWhatTheyDoInAnyOrderAndAtAnyScale) {
  Random random(3);
  for (int round = 0; round < 150; ++round) {
    std::vector<Region> tiles = odd_tiles(round < 6 ? 50 : 4 + round % 9, random);
    for (std::size_t i = 1; i < tiles.size() && round % 2 == 1; ++i) std::swap(tiles[i], tiles[random.below(i + 1)]);
    const double scale = std::array{1.0, 0x1p-600, 0x1p600}[round < 6 ? 0 : round % 3];
    Region all;
    for (Region& tile : tiles) {
      if (scale != 1) tile = transformed(tile, Transform::scale(scale, scale));
      all.add(tile);
    }
    const Region united = union_all(tiles);
    ASSERT_TRUE(is_sound(united)) << round;
    ASSERT_EQ(united, union_all({&all, 1})) << round;
    for (int i = 0; i < 200; ++i) {
      const Point p{all.bounds().max.x * random.share(), all.bounds().max.y * random.share()};
      ASSERT_EQ(oracle::covers(united, p), oracle::covers(all, p)) << round;
    }
  }
}

// All at once, these would cross 400 million times.
TEST(UnionAll, TakesAPileOfSplitSquaresAsAPile) {
  Random random(4);
  std::vector<Region> halves;
  for (int i = 0; i < 20000; ++i) {
    const Point at{random.share(), random.share()};
    halves.push_back(Region{at, at + Point{2, 0}, at + Point{2, 2}});
    halves.push_back(Region{at, at + Point{2, 2}, at + Point{0, 2}});
  }
  EXPECT_NEAR(area_of(union_all(halves)), 9, 0.01);
}

TEST(UnionAll, OfInterleavedCombsMadeOfTilesIsASquare) {
  constexpr int size = 200;
  std::vector<Region> teeth;
  for (const bool upright : {false, true}) {
    for (int row = 0; row < size; ++row) {
      // Each shares an edge of its spine with the next but one.
      Ring tooth{{-2, 0}, {-1, 0}, {size, 0}, {size, 1.25}, {-1, 1.25}, {-1, 2}, {-2, 2}};
      for (Point& p : tooth) {
        p = {row % 2 == 0 ? p.x : size - p.x, p.y + row};
        if (upright) p = {p.y + 0.125, p.x};
      }
      teeth.emplace_back(tooth);
    }
  }
  EXPECT_EQ(intersection(union_all(teeth), box(0, 0, size, size)), box(0, 0, size, size));
}

TEST(UnionAll, CanBeCancelledWhileItGluesTiles) {
  std::vector<Region> tiles;
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 100; ++column) tiles.push_back(box(column, row, column + 1, row + 1));
  }
  const Monitor monitor([](std::string_view stage, double done) {
    EXPECT_EQ(stage, "uniting");
    EXPECT_EQ(done, 0);
    throw Error("cancelled");
  });
  EXPECT_THROW((void)union_all(tiles), Error);
}

TEST(UnionAll, OfTilesLeavesOnlyCorners) {
  for (const double stagger : {0.0, 0.5}) {
    std::vector<Region> tiles;
    for (int row = 0; row < 60; ++row) {
      for (double x = -stagger * (row % 2); x < 60; ++x) {
        if (row != 20 || x != 30) tiles.push_back(box(std::max(x, 0.0), row, std::min(x + 1, 60.0), row + 1));
      }
    }
    EXPECT_EQ(union_all(tiles), difference(box(0, 0, 60, 60), box(30, 20, 31, 21)));
  }
}

TEST(UnionAll, LeavesNoHairlineBetweenTilesThatOtherShapesCross) {
  Random random(5);
  const auto anywhere = [&] { return Point{random.between(5, 95), random.between(5, 95)}; };
  for (int round = 0; round < 12; ++round) {
    std::vector<Region> shapes;
    const auto add_tiling = [&](const Box& clip) {
      std::vector<Point> sites(round < 3 ? 5000 : 400);
      std::ranges::generate(sites, anywhere);
      const VoronoiCells cells = voronoi_cells(sites, clip);
      for (std::size_t cell = 0; cell < cells.size(); ++cell) shapes.push_back(cells[cell]);
    };
    add_tiling({{0, 0}, {100, 100}});
    for (int i = 0; i < 60; ++i) {
      const Point from = anywhere();
      shapes.push_back(round % 3 == 0 ? Region(circle(from, 4, 12)) : Region{from, from + Point{0.2, 0.1}, anywhere()});
    }
    if (round % 3 == 2) add_tiling({{1, 1}, {99, 99}});
    for (std::size_t i = 1; i < shapes.size(); ++i) std::swap(shapes[i], shapes[random.below(i + 1)]);
    const Region united = union_all(shapes);
    EXPECT_EQ(united.ring_count(), 1) << round;
    EXPECT_NEAR(area_of(united), 10000, 1e-9) << round;
  }
}

// Edges with one key are searched one after another.
TEST(UnionAll, GivesEdgesInARegularPatternKeysOfTheirOwn) {
  constexpr int count = 20000;
  for (const double step : {1.0, 0.1, 1024.0}) {
    for (int pattern = 0; pattern < 5; ++pattern) {
      std::set<std::uint64_t> keys;
      for (int i = 1; i <= count; ++i) {
        const double k = i * step, middle = 400000 * step;
        const Segment edge = std::array<Segment, 5>{{{{middle - k, 0}, {middle + k, 0}},
                                                     {{0, middle - k}, {0, middle + k}},
                                                     {{middle - k, middle + k}, {middle + k, middle - k}},
                                                     {{k, k}, {k + step, k + step}},
                                                     {{-k, k}, {k, -k}}}}[pattern];
        ASSERT_EQ(overlay::key_of(edge), overlay::key_of({edge.to, edge.from}));
        keys.insert(overlay::key_of(edge) >> 40);
      }
      EXPECT_GT(keys.size(), 0.99 * count) << step << " " << pattern;
    }
  }
}

TEST(UnionAll, FindsThePatchworksThatEdgesLink) {
  // In turn: a square, one far off, a neighbour of the first, one that meets that at a corner, and the second again.
  const std::vector<Region> shapes{box(0, 0, 1, 1), box(5, 5, 6, 6), box(1, -0.0, 2, 1), box(2, 1, 3, 2),
                                   box(5, 5, 6, 6)};
  const std::vector<std::uint32_t> order{4, 3, 2, 1, 0};
  const auto [groups, loose] = overlay::find_patchworks(overlay::Polygons(shapes), order);
  EXPECT_EQ(groups, (std::vector<std::vector<std::uint32_t>>{{2, 0}, {4, 1}}));
  EXPECT_EQ(loose, std::vector<std::uint32_t>{3});
}

}  // namespace
}  // namespace elbowroom
