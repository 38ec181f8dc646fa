#include "elbowroom/roads.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "core/disjoint_sets.hpp"
#include "core/hash.hpp"
#include "core/random.hpp"
#include "core/turn.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/threads.hpp"
#include "elbowroom/validity.hpp"

namespace elbowroom {
namespace {

constexpr Box land{{0, 0}, {600, 400}};

Segment middle_of(const RoadNetwork& network, Road road) {
  return {network.junctions()[road.from], network.junctions()[road.to]};
}

/// Scattered, crowded, on a grid and in a line; near the origin and on a map; with narrow roads and wide ones.
template <class Check>
void for_towns(const Check& check) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const Box box = land.shifted(seed % 2 == 0 ? Point{} : Point{512345.6, 5412345.7});
    std::vector<Point> sites = scatter(seed, box, seed, seed % 5 == 0 ? Spacing::even : Spacing::uniform);
    for (int i = 0; i < seed; ++i) {
      if (seed % 5 == 1) sites[i] = box.centre() + (sites[i] - box.centre()) * 0.1;
      if (seed % 5 == 2) sites[i] = box.min + Point{i % 8 * 70.1, (i - i % 8) * 6.1};
      if (seed % 5 == 3) sites[i] = box.min + Point{9, 7} * i;
    }
    const double width = std::array{8.0, 0.5, 30.0}[seed % 3];
    check(RoadNetwork(sites, box, width));
  }
}

TEST(Roads, AreAConnectedPlaneGraphWithNoTinyEdge) {
  for_towns([](const RoadNetwork& network) {
    DisjointSets joined(network.junctions().size());
    for (const Road road : network.roads()) {
      joined.join(road.from, road.to);
      const Segment middle = middle_of(network, road);
      EXPECT_GE(distance(middle.from, middle.to), 2 * network.width());
      for (const Road other : network.roads()) EXPECT_FALSE(cross_properly(middle, middle_of(network, other)));
    }
    for (std::uint32_t junction = 0; junction < network.junctions().size(); ++junction)
      EXPECT_EQ(joined.find(junction), 0);
  });
}

TEST(Roads, TheSurfaceIsTheOffsetOfTheirMiddles) {
  for_towns([](const RoadNetwork& network) {
    Lines middles;
    for (const Road road : network.roads())
      middles.add(std::array{middle_of(network, road).from, middle_of(network, road).to});
    const Region surface = network.surface();
    EXPECT_TRUE(is_valid(surface));
    EXPECT_EQ(repair(surface), surface);
    // Arcs are drawn with other chords.
    EXPECT_LT(area(symmetric_difference(surface, offset(middles, network.width() / 2))), 1e-4 * area(surface));
    EXPECT_EQ(difference(Region(surface.ring(0)), surface), network.blocks());
  });
}

TEST(Roads, EachBoxSpansItsRoad) {
  const RoadNetwork network(scatter(30, land, 1), land, 8);
  const std::vector<OrientedBox> boxes = network.boxes();
  ASSERT_EQ(boxes.size(), network.roads().size());
  for (std::size_t road = 0; road < boxes.size(); ++road) {
    const std::array<Point, 4> corners = boxes[road].corners();
    const Segment middle = middle_of(network, network.roads()[road]);
    EXPECT_LT(distance((corners[0] + corners[3]) / 2, middle.from), 1e-10);
    EXPECT_LT(distance((corners[1] + corners[2]) / 2, middle.to), 1e-10);
    EXPECT_NEAR(signed_area(corners), 8 * distance(middle.from, middle.to), 1e-8);
  }
}

TEST(Roads, ADriveIsAsShortAsBellmanAndFordFind) {
  for_towns([](const RoadNetwork& network) {
    const std::span<const Point> junctions = network.junctions();
    Random random(junctions.size());
    const Road first = network.roads()[random.below(network.roads().size())];
    const Point start = middle_of(network, first).at(0.3);
    std::vector<double> best(junctions.size(), infinity);
    for (const std::uint32_t end : {first.from, first.to}) best[end] = distance(start, junctions[end]);
    for (std::size_t round = 0; round < junctions.size(); ++round) {
      for (const auto [a, b] : network.roads()) {
        best[a] = std::min(best[a], best[b] + distance(junctions[a], junctions[b]));
        best[b] = std::min(best[b], best[a] + distance(junctions[a], junctions[b]));
      }
    }
    for (const Road last : network.roads()) {
      const Point goal = middle_of(network, last).at(0.6);
      const auto by = [&](std::uint32_t end) { return best[end] + distance(junctions[end], goal); };
      EXPECT_NEAR(network.shortest_drive(start, goal).length,
                  last == first ? distance(start, goal) : std::min(by(last.from), by(last.to)), 1e-6);
    }
  });
}

TEST(Roads, ADriveStartsAndEndsOnTheNearestRoads) {
  const Drive drive = RoadNetwork({}, land, 8).shortest_drive({150, -30}, {590, 100});
  EXPECT_EQ(drive.path, (std::vector<Point>{{150, 0}, {600, 0}, {600, 100}}));
  EXPECT_EQ(drive.length, 550);
}

TEST(Roads, ASeedGivesTheSameMapEverywhere) {
  const Box box{{0, 0}, {5000, 4000}};
  for (const unsigned count : {1, 0}) {
    set_threads(count);
    const Region surface = RoadNetwork(scatter(5000, box, 7), box, 8).surface();
    std::uint64_t hash = 0;
    for (const Point point : surface.points()) hash = hash * 31 + hash_of(point);
    EXPECT_EQ(hash, 13074683509182933955U);
  }
}

TEST(Roads, RefuseBadSizes) {
  for (const double width : {0.0, -1.0, 1e-12, infinity}) EXPECT_THROW(RoadNetwork({}, land, width), Error);
  EXPECT_THROW(RoadNetwork({}, Box{}, 8), Error);
  EXPECT_THROW(RoadNetwork({}, land, 8, {.shortest_road = -1}), Error);
  EXPECT_TRUE(RoadNetwork(scatter(9, land, 1), land, 900).blocks().empty());
}

}  // namespace
}  // namespace elbowroom
