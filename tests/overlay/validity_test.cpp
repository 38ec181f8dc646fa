#include "elbowroom/validity.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "overlay/lattice.hpp"
#include "overlay/simple_ring.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

using lattice::Path;
using lattice::Place;
using Edges = std::vector<Segment>;

int spokes_at(const Edges& edges, const Place& p) {
  int count = 0;
  for (const Segment& edge : edges) {
    const bool at_end = lattice::is_on({edge.from, edge.from}, p) || lattice::is_on({edge.to, edge.to}, p);
    count += at_end ? 1 : lattice::is_on(edge, p) ? 2 : 0;
  }
  return count;
}

/// Rings that touch in a circle cut off a piece of their polygon.
bool touch_in_a_circle(std::span<const Edges> rings) {
  std::set<Point> vertices;
  for (const Edges& ring : rings) {
    for (const Segment& edge : ring) vertices.insert(edge.from);
  }
  std::vector<int> groups(rings.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (const Point vertex : vertices) {
    int first = -1;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
      if (spokes_at(rings[ring], lattice::place_of(vertex)) == 0) continue;
      const int group = groups[ring];
      if (group == first) return true;
      if (first < 0) first = group;
      std::ranges::replace(groups, group, first);
    }
  }
  return false;
}

bool valid_by_brute_force(const Region& region) {
  std::vector<Edges> rings(region.ring_count());
  Edges all;
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    lattice::add_edges(region.closed_ring(ring), rings[ring]);
    lattice::add_edges(region.closed_ring(ring), all);
    if (rings[ring].size() < 3) return false;
  }
  for (const Place& node : lattice::nodes_of(all)) {
    if (std::ranges::any_of(rings, [&](const Edges& ring) { return spokes_at(ring, node) > 2; })) return false;
    for (const Place& on_edge : lattice::next_to(node, all, false)) {
      if (spokes_at(all, on_edge) > 2) return false;
    }
    for (const Place& in_face : lattice::next_to(node, all, true)) {
      const lattice::Fill fill = lattice::fill_at(region, in_face);
      if (fill.polygons > 1 || fill.stray_hole) return false;
    }
  }
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    if (touch_in_a_circle(std::span(rings).subspan(shell, end - shell))) return false;
  }
  return true;
}

void expect_flaw(const Geometry& geometry, std::string_view reason, Point at) {
  const Flaw flaw = find_flaw(geometry).value_or(Flaw{});
  EXPECT_EQ(flaw.reason, reason);
  EXPECT_EQ(flaw.at, at) << reason;
}

TEST(Validity, AgreesWithBruteForceAtEveryScale) {
  std::map<std::string_view, int> reasons;
  for (std::uint64_t seed = 0; seed < 10000; ++seed) {
    Random random(seed);
    const Region region = lattice::random_region(random);
    const bool expected = valid_by_brute_force(region);
    ++reasons[find_flaw(region).value_or(Flaw{"valid"}).reason];
    for (const Transform& map : lattice::exact_maps())
      ASSERT_EQ(is_valid(lattice::mapped({.region = region}, map)), expected) << "seed " << seed;
  }
  EXPECT_EQ(reasons.size(), 8U);
  for (const auto& [reason, count] : reasons) EXPECT_GE(count, 5) << reason;
}

TEST(Validity, OfOneShortRingAgreesWithBruteForceAtEveryScale) {
  Random random(2);
  int plain = 0;
  for (int round = 0; round < 20000; ++round) {
    const Region region(lattice::random_path(random, 1 + random.below(8)));
    const bool expected = valid_by_brute_force(region);
    plain += overlay::is_plainly_simple(region.points(), region.bounds()) ? 1 : 0;
    for (const Transform& map : lattice::exact_maps())
      ASSERT_EQ(is_valid(lattice::mapped({.region = region}, map)), expected) << "round " << round;
  }
  EXPECT_GT(plain, 1500);
}

/// A zigzag band, or a rough ring that goes round once or twice. One vertex may be moved onto or near another.
Path long_ring(Random& random) {
  const std::uint32_t count = 4 + random.below(random.below(2) == 0 ? 40 : 270);
  const std::uint32_t kind = random.below(5);
  Path ring;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t along = std::min(i, count - i);
    const Point round = direction((kind == 0 ? 720.0 : 360.0) * i / count) * random.between(300, 1000);
    ring.push_back(kind < 3 ? Point{std::round(round.x), std::round(round.y)}
                            : Point{2.0 * along, along % 2 * 6.0 + (i == along ? 0 : 2)});
  }
  if (random.below(2) == 0) {
    const std::uint32_t moved = random.below(count);
    const Point* near = &ring[(moved + count - 3 + random.below(7)) % (count - 1)];
    ring[moved] = Segment{near[0], near[1]}.at(random.below(3) / 2.0);
  }
  std::ranges::rotate(ring, ring.begin() + random.below(count));
  return ring;
}

TEST(Validity, OfOneLongRingAgreesWithTheEngineOnEveryTarget) {
  expect_same_everywhere([] {
    Random random(3);
    std::vector<bool> plain;
    for (int round = 0; round < 800; ++round) {
      Region region(long_ring(random));
      plain.push_back(overlay::is_plainly_simple(region.points(), region.bounds()));
      region.add(Region(Box{{5000, 5000}, {5001, 5001}}));  // which sends it to the engine
      EXPECT_TRUE(!plain.back() || is_valid(region)) << round;
    }
    EXPECT_GT(std::ranges::count(plain, true), 300);
    EXPECT_GT(std::ranges::count(plain, false), 200);
    return plain;
  });
}

TEST(Validity, GivesTheReasonAndThePlace) {
  expect_flaw({.region = {{0, 0}, {2, 2}, {2, 0}, {0, 2}}}, "edges cross", {1, 1});
  expect_flaw({.region = {{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}}, "a ring meets itself", {2, 0});
  expect_flaw({.region = {{3, 3}, {3, 3}, {5, 5}}}, "a ring has fewer than three points", {3, 3});
  expect_flaw({.lines = Lines(Path{{1, 2}, {1, 2}})}, "a line has fewer than two points", {1, 2});

  Region stray(Box{{0, 0}, {4, 4}});
  stray.add_hole(Path{{7, 7}, {8, 7}, {7, 8}});
  expect_flaw({.region = stray}, "a hole is outside its shell, or inside another hole", {7, 7});
  Region nested(Box{{0, 0}, {4, 4}});
  nested.add(Region(Box{{1, 1}, {2, 2}}));
  expect_flaw({.region = nested}, "polygons overlap", {1, 1});
}

TEST(Validity, LetsLinesCrossAndShapesBeEmpty) {
  EXPECT_TRUE(is_valid(Geometry{}));
  EXPECT_TRUE(
      is_valid(Geometry{{{1, 1}, {1, 1}}, Lines(Path{{0, 0}, {2, 2}, {2, 0}, {0, 2}}), {{0, 0}, {3, 0}, {0, 3}}}));
}

}  // namespace
}  // namespace elbowroom
