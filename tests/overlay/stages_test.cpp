// Where a stage of the engine has two ways of working, each is held against brute force or the other.
#include <gtest/gtest.h>

#include <map>
#include <mutex>
#include <set>

#include "core/crossing.hpp"
#include "core/turn.hpp"
#include "elbowroom/predicates.hpp"
#include "overlay/edge_scan.hpp"
#include "overlay/hard_pairs.hpp"
#include "overlay/overlay.hpp"
#include "overlay/plain_crossings.hpp"
#include "overlay/ray_shooter.hpp"
#include "overlay/shared_edges.hpp"
#include "overlay/tangles.hpp"
#include "support/targets.hpp"

namespace elbowroom::overlay {
namespace {

/// The rings of a hard pair. Every third time, stretches of them come again, some backwards.
Paths hard_paths(std::uint64_t seed) {
  auto [region, other] = HardPairs(seed).next();
  region.add(other);
  Random random(seed);
  Paths paths;
  for (std::size_t ring = 0; ring < region.ring_count(); ++ring) {
    const std::span<const Point> points = region.closed_ring(ring);
    paths.add(points);
    for (int copies = seed % 3 == 0 ? 3 : 0; copies > 0; --copies) {
      std::vector<Point> copy(points.begin() + random.below(points.size() / 2), points.end() - random.below(2));
      if (random.below(2) == 0) std::ranges::reverse(copy);
      paths.add(copy);
    }
  }
  return paths;
}

/// Thin wedges and doubled edges, crossed by specks whose boxes reach little of them.
Paths wedges(std::uint64_t seed) {
  Random random(seed);
  const auto anywhere = [&] { return Point{random.between(-4, 4), random.between(-4, 4)}; };
  const auto hair = [&] { return anywhere() * std::ldexp(1.0, -40 - static_cast<int>(random.below(14))); };
  Paths paths;
  const Segment side = seed % 2 == 0 ? Segment{anywhere(), anywhere()} : Segment{{-3, -1}, {3, 1}};
  for (int i = 0; i < 3; ++i) {
    const Point tip = seed % 2 == 0 ? side.to + hair() : side.at(1 - random.below(4) / 8.0);
    paths.add(std::vector{side.from, tip});
    const Point spot = side.at(std::ldexp(random.share(), -static_cast<int>(random.below(12))));
    const Point arm = anywhere() * 1e-6;
    paths.add(std::vector{spot - arm, spot + arm * 0.7});
  }
  return paths;
}

std::vector<std::uint32_t> edges_of(const Paths& paths) {
  std::vector<std::uint32_t> edges;
  list_edges(paths, edges);
  std::erase(edges, none);
  return edges;
}

TEST(Pairs, ByPartitionAreAllThatMeet) {
  PairFinder::always_partition = true;
  for (std::uint64_t seed = 0; seed < hard_pair_count() / 4 && !HasFailure(); ++seed) {
    Paths paths = hard_paths(seed);
    if (seed % 5 == 0 && paths.points.size() < 40) Noder().node(paths);
    std::set<std::pair<std::uint32_t, std::uint32_t>> found;
    std::mutex mutex;
    PairFinder().find(paths, [&](std::span<const EdgePair> pairs) {
      const std::scoped_lock lock(mutex);
      for (const auto [first, second] : pairs) found.emplace(first, second);
    });
    const std::vector<std::uint32_t> edges = edges_of(paths);
    for (const std::uint32_t a : edges) {
      for (const std::uint32_t b : edges) {
        if (a + 1 >= b || !intersects(paths.edge(a), paths.edge(b))) continue;
        EXPECT_TRUE(found.contains({a, b})) << seed;
      }
    }
  }
  PairFinder::always_partition = false;
}

TEST(PlainCrossings, AreThoseOfOnePairAtATimeOnEveryTarget) {
  expect_same_everywhere([] {
    std::vector<Point> found, expected;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
      const Paths paths = seed % 2 == 0 ? hard_paths(seed / 2) : wedges(seed / 2);
      const auto crossed = [&](EdgePair pair, const PlainCrossing& crossing) {
        const Segment a = paths.edge(pair.first);
        const Segment b = paths.edge(pair.second);
        ASSERT_TRUE(cross_properly(a, b));
        ASSERT_EQ(crossing.leftwards, turn(b.from, b.to, a.to) > 0);
        found.push_back(crossing.at);
        expected.push_back(crossing_point(a, b));
      };
      std::vector<EdgePair> pairs;
      const std::vector<std::uint32_t> edges = edges_of(paths);
      for (const std::uint32_t a : std::span(edges).first(std::min<std::size_t>(edges.size(), 60))) {
        for (const std::uint32_t b : edges) pairs.push_back({a, b});
      }
      sort_out_pairs(paths, pairs, crossed, [](EdgePair) {});
    }
    EXPECT_GT(found.size(), 5000U);
    EXPECT_EQ(found, expected);
    return found;
  });
}

/// No edges cross or touch but at their ends, and wherever paths meet or part, all have a junction.
void expect_noded(Paths paths) {
  Noder noder;
  noder.node(paths);
  Paths again = paths;
  ASSERT_FALSE(Noder().node_unless_crossed(again));
  ASSERT_EQ(again.points, paths.points);

  std::map<Point, std::set<std::pair<Point, Point>>> ways_through;  // all junctions count as one way
  for (std::uint32_t path = 0; path < paths.size(); ++path) {
    for (std::uint32_t at = paths.begin_of(path); at < paths.ends[path] && paths[path].size() > 1; ++at) {
      const bool stops = at == paths.begin_of(path) || at + 1 == paths.ends[path] || noder.is_junction(at);
      const auto [before, after] = std::minmax(paths.points[stops ? at : at - 1], paths.points[stops ? at : at + 1]);
      ASSERT_TRUE(stops || before != after);
      ways_through[paths.points[at]].emplace(before, after);
    }
  }
  for (const auto& [point, ways] : ways_through) ASSERT_EQ(ways.size(), 1U);
}

TEST(Noder, LeavesNothingUndoneWhenOnlySuspectsGoRoundAgain) {
  const std::size_t edges = std::exchange(Noder::edges_for_a_suspect, 1);
  for (std::uint64_t seed = 0; seed < hard_pair_count() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    if (seed % 8 < 5 || seed < 800) expect_noded(hard_paths(seed));
    for (std::uint64_t i = 0; i < 4; ++i) expect_noded(wedges(4 * seed + i));
  }
  Noder::edges_for_a_suspect = edges;
}

TEST(EdgeScan, FindsTheEdgesWhoseBoxesMeetAWindowOnEveryTarget) {
  expect_same_everywhere([] {
    Random random(1);
    const auto place = [&] { return Point{1.0 * random.below(30), 1.0 * random.below(30)}; };
    std::vector<std::uint32_t> found, expected;
    for (std::vector<Point> path; path.size() < 140; path.push_back(place())) {
      const Point corner = place();
      const Box window{corner, corner + Point{1, 0}};
      for_each_edge_meeting(path, window, [&](std::uint32_t edge) { found.push_back(edge); });
      for (std::uint32_t edge = 0; edge + 1 < path.size(); ++edge) {
        if (bounds(Segment{path[edge], path[edge + 1]}).intersects(window)) expected.push_back(edge);
      }
    }
    EXPECT_EQ(found, expected);
    return found;
  });
}

TEST(EdgeScan, FindsOneVertexThatTouchesAWindowFromAnySideOnEveryTarget) {
  expect_same_everywhere([] {
    std::vector<std::uint32_t> found, expected;
    for (const Point side : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
      for (std::uint32_t vertex = 1; vertex < 110; ++vertex) {
        std::vector<Point> path(111, side * 2);
        path[vertex] = side;
        for_each_edge_meeting(path, {{-1, -1}, {1, 1}}, [&](std::uint32_t edge) { found.push_back(edge); });
        expected.insert(expected.end(), {vertex - 1, vertex});
      }
    }
    EXPECT_EQ(found, expected);
    return found;
  });
}

TEST(Tangles, AreWeighedAlikeWhetherPathsComeInOrderOrScattered) {
  // Two of each three points start an edge. Each of those crosses two others.
  for (const int stride : {1, 1237}) {
    Paths paths;
    for (int i = 0; i < 4000; ++i) {
      const int place = i * stride % 4000;
      const int pair = place / 2;
      const Point at{5.0 * pair, 0};
      const auto point = [&](double x, double y) { return at + (place % 2 == 0 ? Point{x, y} : Point{y, x}); };
      paths.add(std::array{point(0, 1), point(4, 2), point(0, 3)});
    }
    const Weigh crossings = [](const Segment& a, const Segment& b) { return 30 * std::size_t{cross_properly(a, b)}; };
    EXPECT_TRUE(edges_meet_often(paths, crossings, 36, 1000)) << stride;
    EXPECT_FALSE(edges_meet_often(paths, crossings, 44, 1000)) << stride;
  }
}

TEST(Rays, MeetTheSameLinksAloneInBandsAndInASweep) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    HardPairs pairs(seed);
    const auto [a, b] = pairs.next();
    Overlay job;
    job.add(a);
    job.add(b);
    job.arrange();
    if (job.graph().chains.empty()) continue;
    std::vector<Graph::Shot> shots;
    for (std::size_t i = 0; i < 20; ++i) {
      shots.push_back({pairs.sample()});
      shots.push_back({job.paths().points[i * job.paths().points.size() / 20]});
    }
    std::vector<Graph::Shot> in_bands = shots;
    sweep_rays(job.graph(), shots);
    shoot_rays(job.graph(), in_bands);
    shots.insert(shots.end(), in_bands.begin(), in_bands.end());
    for (const Graph::Shot& swept : shots) {
      Graph::Shot alone{swept.from};
      shoot_rays(job.graph(), {&alone, 1});
      ASSERT_EQ(swept.link, alone.link) << seed;
    }
  }
}

}  // namespace
}  // namespace elbowroom::overlay
