#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "elbowroom/circles.hpp"
#include "elbowroom/error.hpp"
#include "mesh/constrained_oracle.hpp"
#include "mesh/sweep.hpp"
#include "overlay/hard_pairs.hpp"
#include "overlay/noder.hpp"

namespace elbowroom {
namespace {

Geometry lines_of(std::initializer_list<std::vector<Point>> lines) {
  Geometry geometry;
  for (const std::vector<Point>& line : lines) geometry.lines.add(line);
  return geometry;
}

Geometry hard_mixture(std::uint64_t seed) {
  HardPairs pairs(seed);
  const auto [a, b] = pairs.next();
  Geometry geometry{.region = a};
  for (std::size_t ring = 0; ring < b.ring_count(); ++ring) geometry.lines.add(b.ring(ring));
  for (std::uint64_t count = seed % 5; count > 0; --count) geometry.points.push_back(pairs.sample());
  return geometry;
}

TEST(Constrained, NothingAndOneLineGiveNoTriangles) {
  EXPECT_EQ(constrained_delaunay({}).triangle_count(), 0U);
  EXPECT_EQ(triangulate(Region()).triangle_count(), 0U);
  EXPECT_EQ(constrained_delaunay(lines_of({{{0, 0}, {2, 2}}, {{1, 1}, {3, 3}}})).triangle_count(), 0U);
  EXPECT_THROW((void)constrained_delaunay({.points = {{0, std::nan("")}}}), Error);
}

TEST(Constrained, ACrossingComesAfterTheInput) {
  const Triangulation mesh = constrained_delaunay(lines_of({{{0, 0}, {4, 2}}, {{0, 2}, {4, 0}}}));
  EXPECT_EQ(mesh.points, (std::vector<Point>{{0, 0}, {4, 2}, {0, 2}, {4, 0}, {2, 1}}));
  EXPECT_EQ(mesh.triangle_count(), 4U);
}

TEST(Constrained, APointOnALineStaysOnItWhenTheLineBends) {
  Geometry geometry = lines_of({{{0, 0}, {9, 3}}, {{1, -1}, {1, 4}}});
  geometry.points = {{6, 2}};
  const Triangulation mesh = constrained_delaunay(geometry);
  const Point crossing = mesh.points.back();
  oracle::expect_chains(mesh, lines_of({{{0, 0}, crossing, {6, 2}, {9, 3}}, {{1, -1}, {1, 4}}}).lines, 0);
}

TEST(Constrained, LinesThatOverlapAndRunThroughAGridStayExact) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const double scale = std::ldexp(1.0, static_cast<int>(random.below(61)) - 30);
    const auto anywhere = [&] { return Point{1.0 * random.below(12), 1.0 * random.below(12)} * scale; };
    Geometry geometry;
    for (std::uint32_t count = random.below(150); count > 0; --count) geometry.points.push_back(anywhere());
    for (int attempt = 0; attempt < 30; ++attempt) {
      const std::array line{anywhere(), anywhere()};
      const auto parts = [](std::span<const Point> a, std::span<const Point> b) {
        return orientation(a[0], a[1], b[0]) * orientation(a[0], a[1], b[1]) < 0;
      };
      bool crosses = false;
      for (std::size_t other = 0; other < geometry.lines.size(); ++other)
        crosses = crosses || (parts(line, geometry.lines[other]) && parts(geometry.lines[other], line));
      if (!crosses) geometry.lines.add(line);
    }
    oracle::expect_constrained_delaunay(geometry, 0);
  }
}

TEST(Constrained, LongLinesThroughACloudAndFromAHub) {
  for (const double scale : {1e-9, 1e-3, 1.0, 1e9}) {
    Random random(3);
    Geometry geometry;
    for (int i = 0; i < 1500; ++i) geometry.points.push_back(Point{random.between(-1, 1), random.share()} * scale);
    for (int i = 0; i < 60; ++i) {
      geometry.lines.add(std::array{Point{-1, i / 120.0} * scale, Point{1, i / 120.0} * scale});
      geometry.lines.add(std::array{Point{0, 0.5} * scale, Point{random.between(-1, 1), 1} * scale});
    }
    oracle::expect_constrained_delaunay(geometry, 0);
  }
}

TEST(Constrained, OneLineThroughFewPointsOfVeryDifferentHeights) {
  // These tear pockets with edges and whole triangles hanging into them.
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Geometry geometry = lines_of({{{-20, 0}, {20, 0}}});
    for (std::uint32_t count = 5 + random.below(40); count > 0; --count) {
      const Point point{random.between(-30, 30),
                        std::ldexp(random.between(-20, 20), -static_cast<int>(random.below(5)))};
      geometry.points.push_back(seed % 2 == 0 ? point : Point{std::round(point.x), std::round(point.y)});
    }
    oracle::expect_constrained_delaunay(geometry, 0);
  }
}

TEST(Constrained, HardLinework) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    oracle::expect_constrained_delaunay(hard_mixture(seed));
  }
}

TEST(Constrained, HardLineworkWithTheNodersFallback) {
  const int rounds = std::exchange(overlay::Noder::most_rounds, 0);
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    oracle::expect_constrained_delaunay(hard_mixture(seed));
  }
  overlay::Noder::most_rounds = rounds;
}

TEST(Triangulate, HardRegionsAreTiled) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const auto [a, b] = HardPairs(seed).next();
    oracle::expect_triangles_and_pieces(a);
    oracle::expect_triangles_and_pieces(symmetric_difference(a, b));
  }
}

TEST(Triangulate, UsesThePointsAndLinesInside) {
  Geometry geometry = lines_of({{{-2, 2}, {2, 2}}});
  geometry.points = {{3, 3}, {9, 9}};
  geometry.region = Region(Box{{0, 0}, {4, 4}});
  const Triangulation mesh = triangulate(geometry);
  oracle::expect_tiling(mesh, geometry, geometry.region);
  EXPECT_EQ(mesh.triangle_count(), 7U);
}

std::vector<std::array<Point, 3>> sorted_triangles(const Triangulation& mesh) {
  std::vector<std::array<Point, 3>> all;
  for (std::size_t edge = 0; edge < mesh.triangles.size(); edge += 3) {
    auto& corners = all.emplace_back();
    for (std::size_t k = 0; k < 3; ++k) corners[k] = mesh.points[mesh.triangles[edge + k]];
    std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
  }
  std::sort(all.begin(), all.end());
  return all;
}

TEST(Triangulate, GivesASmallRingTheTrianglesThatAWholeMeshGivesIt) {
  Random random(6);
  for (int round = 0; round < 1500; ++round) {
    std::vector<Point> ring(3 + random.below(round % 4 == 0 ? 64 : 12));
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const double degrees =
          (round % 2 == 0 ? 360.0 : -360.0) * static_cast<double>(i) / static_cast<double>(ring.size());
      ring[i] = direction(round % 7 == 0 ? 2 * degrees : degrees) * random.between(1, 6);
      if (round % 3 != 0) ring[i] = {std::round(ring[i].x), std::round(ring[i].y)};
    }
    const Geometry geometry{.region = Region(ring)};
    const Triangulation mesh = triangulate(geometry.region);
    // A loose point far outside changes no triangle inside.
    ASSERT_EQ(sorted_triangles(mesh).size(), triangulate(Geometry{{{99, 98}}, {}, geometry.region}).triangle_count())
        << round;
    if (round % 3 == 0) {
      ASSERT_TRUE(sorted_triangles(mesh) == sorted_triangles(triangulate(Geometry{{{99, 98}}, {}, geometry.region})))
          << round;
    }
    oracle::expect_tiling(mesh, geometry, repair(geometry.region));
  }
}

/// Whether the sweep took it.
bool expect_sweep_to_agree(const Region& region, bool may_have_ties = true) {
  const std::optional<Triangulation> mesh = mesh::triangulate_by_sweep(region);
  if (!mesh) return false;
  oracle::expect_tiling(*mesh, {.region = region}, repair(region));
  const Geometry whole{{region.points().front()}, {}, region};
  EXPECT_EQ(mesh->triangle_count(), triangulate(whole).triangle_count());
  EXPECT_TRUE(may_have_ties || sorted_triangles(*mesh) == sorted_triangles(triangulate(whole)));
  return true;
}

TEST(Triangulate, ASweepRefusesRingsOnAGridOrTilesWhatTheyMean) {
  Random random(7);
  int taken = 0;
  for (int round = 0; round < 60000 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const double scale = std::array{1.0, 0.1, 0x1p-1070, 0x1p1019}[round % 4];
    const auto ring_within = [&](std::uint32_t side) {
      const Point corner{1.0 * random.below(10 - side), 1.0 * random.below(10 - side)};
      std::vector<Point> ring(3 + random.below(4) * random.below(2));
      for (Point& point : ring) point = (corner + Point{1.0 * random.below(side), 1.0 * random.below(side)}) * scale;
      return ring;
    };
    Region region = round % 3 == 0 ? Region(ring_within(9)) : Region(Box{{0, 0}, Point{8, 8} * scale});
    for (std::uint32_t more = 1 + random.below(3); more > 0; --more) {
      const std::vector<Point> ring = ring_within(2 + random.below(8));
      random.below(3) < 1U + (round % 3 == 0) ? region.add_polygon(ring) : region.add_hole(ring);
    }
    taken += static_cast<int>(expect_sweep_to_agree(region));
  }
  EXPECT_GT(taken, 1000);
}

TEST(Triangulate, ASweepTakesCoastsAndChessboards) {
  Random random(8);
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    Region tiles;
    for (int tile = 0; tile < 150; ++tile) {
      const Point corner{1.0 * random.below(14), 1.0 * random.below(14)};
      tiles.add(Region(Box{corner, corner + Point{1, 1}}));
    }
    EXPECT_TRUE(expect_sweep_to_agree(repair(tiles)));
    std::vector<Point> scribble(40);
    for (Point& point : scribble) point = {random.share(), random.share()};
    EXPECT_TRUE(expect_sweep_to_agree(fill(Region(scribble), FillRule::even_odd), false));
    std::vector<Point> coast;
    for (int degrees = 0; degrees < 360; ++degrees)
      coast.insert(coast.end(), 1 + degrees % 2, direction(degrees) * random.between(round + 1, 61));
    EXPECT_TRUE(expect_sweep_to_agree(Region(coast), false));
  }
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const auto [a, b] = HardPairs(seed).next();
    for (const Region& region : {a, union_of(a, b), symmetric_difference(a, b)}) expect_sweep_to_agree(region);
  }
}

TEST(ConvexPieces, AreFew) {
  EXPECT_EQ(convex_pieces(Region{{0, 0}, {0, 2}, {2, 2}, {2, 2}, {2, 1}, {2, 0}}).at(0).vertex_count(), 4U);
  EXPECT_EQ(convex_pieces(Region{{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}).size(), 2U);
  Region frame(Box{{0, 0}, {9, 9}});
  frame.add_hole(Region(Box{{1, 1}, {8, 8}}).ring(0));
  EXPECT_EQ(convex_pieces(frame).size(), 4U);
  EXPECT_TRUE(convex_pieces(Region{{0, 0}, {1, 1}, {2, 2}}).empty());

  Random random(5);
  for (int round = 0; round < 200; ++round) {
    std::vector<Point> ring(30);
    for (std::size_t i = 0; i < 30; ++i)
      ring[i] = direction(12.0 * static_cast<double>(i)) * (random.below(8) == 0 ? random.between(0.1, 1) : 1);
    std::size_t reflex = 0;
    for (std::size_t i = 0; i < 30; ++i)
      reflex += orientation(ring[i], ring[(i + 1) % 30], ring[(i + 2) % 30]) < 0 ? 1U : 0U;
    EXPECT_LE(convex_pieces(Region(ring)).size(), 2 * reflex + 1);
  }
}

TEST(ConcaveHull, FollowsABayAsFarAsTheRatioSays) {
  std::vector<Point> letter;
  for (int x = 0; x <= 10; ++x) {
    for (int y = 0; y <= 10; ++y) {
      if (x <= 2 || y <= 2) letter.push_back({1.0 * x, 1.0 * y});
    }
  }
  EXPECT_EQ(area(concave_hull(letter, 0.1).region), 36.5);
  EXPECT_EQ(concave_hull(letter, 1), convex_hull(Geometry{.points = letter}));
  double last = 0;
  for (int tenths = 0; tenths <= 10; ++tenths) {
    const double size = area(concave_hull(letter, tenths / 10.0).region);
    EXPECT_GE(size, std::exchange(last, size));
  }
}

TEST(ConcaveHull, OfAPentagramIsItsOutlineThoughCrossingsAreRounded) {
  for (const double scale : {1e-9, 1.0, 1e9}) {
    for (int degrees = 0; degrees < 72; ++degrees) {
      std::array<Point, 6> line;
      for (std::size_t i = 0; i < 6; ++i) line[i] = direction(degrees + 144.0 * static_cast<double>(i % 5)) * scale;
      const Geometry star{.lines = Lines(line)};
      oracle::expect_concave_hull(star, 0);
      EXPECT_NEAR(area(concave_hull(star, 0).region) / area(repair(Region(line))), 1, 1e-12);
    }
  }
}

TEST(ConcaveHull, CoversHardLinework) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const Geometry geometry = hard_mixture(seed);
    oracle::expect_concave_hull(geometry, seed % 3 == 0 ? 0.3 : 0);
    oracle::expect_concave_hull({.points = to_points(geometry.lines.points())}, 0);
  }
}

/// Points with round bays and holes among them: spread evenly, on a lattice with repeats, or in crowds.
std::vector<Point> cloud_with_gaps(Random& random, int kind) {
  std::vector<Circle> gaps(random.below(8));
  for (Circle& gap : gaps) gap = {{random.share(), random.share()}, random.between(0.01, 0.3)};
  std::vector<Point> points;
  for (std::uint32_t left = 6000 + random.below(6000); left > 0; --left) {
    Point point{random.share(), random.share()};
    if (kind == 1) point = Point{std::round(point.x * 64), std::round(point.y * 64)} / 64;
    if (kind == 2 && left % 4 == 0) point = point * 0.02 + Point{0.5, 0.5};
    if (kind == 3) point = point * point.x;
    if (std::ranges::none_of(gaps, [&](const Circle& gap) { return distance(point, gap.centre) < gap.radius; }))
      points.push_back(point);
  }
  return points;
}

TEST(ConcaveHull, OfADenseCloudIsThatOfItsWholeTriangulation) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    Geometry cloud{.points = cloud_with_gaps(random, trial % 4)};
    const double scale = trial < 2 ? std::array{1e-120, 1e120}[trial] : std::array{1.0, 1e-50, 1e50}[trial % 3];
    for (Point& point : cloud.points) point = (point + Point{trial % 5 == 0 ? 5e6 : 0, 0}) * scale;
    const double ratio = random.between(0.03, 0.5);
    const Geometry quick = concave_hull(cloud.points, ratio);
    // With a line, even one of no length, all the points are triangulated.
    cloud.lines.add(std::vector{cloud.points[0], cloud.points[0]});
    ASSERT_EQ(quick, concave_hull(cloud, ratio)) << trial;
  }
}

TEST(ConcaveHull, OfInputWithoutArea) {
  EXPECT_TRUE(concave_hull(Geometry{}, 0).empty());
  EXPECT_EQ(concave_hull(std::vector<Point>{{1, 2}, {1, 2}}, 0), (Geometry{.points = {{1, 2}}}));
  EXPECT_EQ(concave_hull(std::vector<Point>{{1, 1}, {3, 3}, {0, 0}}, 0), lines_of({{{0, 0}, {3, 3}}}));
  for (const double ratio : {-0.1, 1.1, std::nan("")}) EXPECT_THROW((void)concave_hull(Geometry{}, ratio), Error);
}

}  // namespace
}  // namespace elbowroom
