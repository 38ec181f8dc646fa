#include "elbowroom/route.hpp"

#include <gtest/gtest.h>

#include <array>

#include "core/random.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/error.hpp"
#include "place/brute_force.hpp"

namespace elbowroom {
namespace {

using brute::Ring;
using Status = Route::Status;

Ring ring_of(const Box& box) { return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}; }

Obstacles obstacles_of(const std::vector<Ring>& convex) {
  ObstacleList list;
  for (const Ring& ring : convex) ring.size() < 3 ? list.add_line(ring) : list.add_area(ring);
  return Obstacles(list);
}

/// Dijkstra's method over all corners of all sums, with every pair of them tried against every sum.
class VisibilityGraph {
 public:
  VisibilityGraph(const std::vector<Ring>& pieces, const std::vector<Ring>& obstacles) {
    for (const Ring& obstacle : obstacles) {
      for (const Ring& piece : pieces) {
        Ring differences;
        for (const Point p : obstacle) {
          for (const Point q : piece) differences.push_back(p - q);
        }
        sums_.push_back(convex_hull(differences));
      }
    }
  }

  [[nodiscard]] bool is_free(Point a, Point b) const {
    return std::ranges::none_of(sums_, [&](const Ring& sum) {
      double enter = 0;
      double leave = 1;
      for (std::size_t i = 0; i < sum.size(); ++i) {
        const auto [from, to] = brute::edge(sum, i);
        const double a_depth = cross(unit(to - from), a - from) - 1e-7;
        const double b_depth = cross(unit(to - from), b - from) - 1e-7;
        if (a_depth <= 0 && b_depth <= 0) return false;
        if (a_depth < 0) enter = std::max(enter, a_depth / (a_depth - b_depth));
        if (b_depth < 0) leave = std::min(leave, a_depth / (a_depth - b_depth));
      }
      return enter < leave;
    });
  }

  [[nodiscard]] double length(Point start, Point goal) const {
    std::vector<std::pair<double, Point>> open{{0, start}, {infinity, goal}};
    for (const Ring& sum : sums_) {
      for (const Point corner : sum) {
        if (is_free(corner, corner)) open.emplace_back(infinity, corner);
      }
    }
    while (true) {
      const auto nearest = std::ranges::min_element(open);
      const auto [travelled, here] = *nearest;
      if (here == goal || travelled == infinity) return travelled;
      open.erase(nearest);
      for (auto& [best, there] : open) {
        const double further = travelled + distance(here, there);
        if (further < best && is_free(here, there)) best = further;
      }
    }
  }

 private:
  std::vector<Ring> sums_;
};

/// On a lattice, exact fits and corners in a line are common. Turned and moved, they are exact no longer.
TEST(Route, IsFreeAndAsShortAsABruteForceSearchFinds) {
  Random random(1);
  std::array<int, 4> counts{};
  for (int round = 0; round < 1500; ++round) {
    SCOPED_TRACE(round);
    const bool on_lattice = round % 3 != 0;
    const auto point = [&](std::uint32_t size) {
      return on_lattice ? Point{1.0 * random.below(size), 1.0 * random.below(size)}
                        : Point{random.between(0, size), random.between(0, size)};
    };
    std::vector<Ring> pieces{ring_of({{}, point(2) + Point{1, 1}})};
    if (round % 4 == 1) pieces = {{{0, 0}, {2, 0}, {0, 1}}};
    if (round % 4 == 2) pieces = {ring_of({{}, {2, 1}}), ring_of({{}, {1, 2}})};
    std::vector<Ring> convex(4 + random.below(24));
    for (Ring& ring : convex) {
      const Point at = point(18);
      const Point step = point(8) + Point{1, 1};
      const std::array<Ring, 6> kinds{{{at},
                                       {at, at + Point{step.x, 0}},
                                       {at, at + Point{0, step.y}},
                                       {at, at + perpendicular(step)},
                                       {at, at + step / 2, at + perpendicular(step) / 2},
                                       ring_of({at, at + step / 2})}};
      ring = kinds[random.below(kinds.size())];
    }
    Ring room = ring_of({{-1, -1}, {20, 20}});
    Ring ends{point(18), point(18)};
    const Transform turn = Transform::rotate(round % 5 < 2 ? random.between(0, 360) : 0);
    const Transform move = turn.then(Transform::shift(round % 5 == 0 ? Point{5120.3, 62100.7} : Point{}));
    const auto apply = [](const Transform& map, Ring& ring) { std::ranges::transform(ring, ring.begin(), map); };
    Shape shape;
    for (Ring& piece : pieces) {
      apply(turn, piece);
      shape.add(piece);
    }
    for (Ring& ring : convex) apply(move, ring);
    apply(move, room);
    apply(move, ends);
    const Obstacles obstacles = obstacles_of(convex);
    FitOptions options;
    if (random.below(2) == 0) {
      options.inside = Container(Region(room));
      for (std::size_t i = 0; i < 4; ++i) convex.push_back({room[i], room[(i + 1) % 4]});
    }

    const Route route = shortest_route(shape, obstacles, ends[0], ends[1], options);
    const VisibilityGraph graph(pieces, convex);
    ++counts[static_cast<std::size_t>(route.status)];
    if (!graph.is_free(ends[0], ends[0])) {
      ASSERT_EQ(route.status, Status::start_blocked);
    } else if (!graph.is_free(ends[1], ends[1])) {
      ASSERT_EQ(route.status, Status::goal_blocked);
    } else if (const double shortest = graph.length(ends[0], ends[1]); shortest == infinity) {
      ASSERT_EQ(route.status, Status::no_passage);
    } else {
      ASSERT_EQ(route.status, Status::found);
      ASSERT_NEAR(route.length, shortest, 1e-6);
      ASSERT_EQ((Ring{route.points.front(), route.points.back()}), ends);
      for (std::size_t i = 1; i < route.points.size(); ++i)
        ASSERT_TRUE(graph.is_free(route.points[i - 1], route.points[i]));
    }
  }
  for (const int count : counts) EXPECT_GT(count, 10);
}

/// Two rooms, with a door from y = 0.1 to 0.3 in the wall at x = 1.
Route through_door(double size, FitOptions options = {}) {
  options.inside = Container(Region(Box{{0, -1}, {3, 1}}));
  return shortest_route(Shape(Box{{}, {size, size}}), obstacles_of({{{1, -1}, {1, 0.1}}, {{1, 0.3}, {1, 1}}}),
                        {0.25, -0.5}, {2, -0.5}, options);
}

TEST(Route, TakesADoorThatJustFits) {
  EXPECT_NEAR(through_door(0.2).length, length({0.55, 0.6}) + 0.2 + length({1, 0.6}), 1e-15);
  EXPECT_EQ(through_door(0.2 + 1e-12).status, Status::no_passage);
  EXPECT_TRUE(through_door(0.1, {.clearance = 0.05}).found());
  EXPECT_EQ(through_door(0.1, {.clearance = 0.051}).status, Status::no_passage);
  EXPECT_TRUE(through_door(0.215, {.tolerance = 0.01}).found());
  EXPECT_EQ(through_door(0.225, {.tolerance = 0.01}).status, Status::no_passage);
}

TEST(Route, DoesNotSinkInWhereThereIsRoom) {
  EXPECT_EQ(through_door(0.125, {.tolerance = 0.01}).points, (Ring{{0.25, -0.5}, {0.875, 0.1}, {1, 0.1}, {2, -0.5}}));
}

TEST(Route, LetsNoWallSlipBetweenThePiecesOfAShape) {
  Shape shape(Box{{0, 0}, {1, 1}});
  shape.add(ring_of({{0, 1}, {1, 2}}));
  const Obstacles rail = obstacles_of({{{3, 1}, {9, 1}}});
  EXPECT_EQ(shortest_route(shape, rail, {0, 0}, {12, 0}).points.size(), 4U);
}

TEST(Route, GoesFarRoundALongWallAndStaysOutOfFilledAreas) {
  ObstacleList list;
  list.add(Region{{0, -1000}, {9, -1000}, {5, 0}, {9, 2000}, {0, 2000}});
  const Obstacles wall(list);
  const Shape shape(Box{{}, {1, 1}});
  EXPECT_EQ(shortest_route(shape, wall, {-1, 0}, {9, 0}).points, (Ring{{-1, 0}, {-1, -1001}, {9, -1001}, {9, 0}}));
  EXPECT_EQ(shortest_route(shape, wall, {2, 0}, {2, 5}).status, Status::start_blocked);
  EXPECT_EQ(shortest_route(shape, wall, {-5, 0}, {-5, 0}).points, (Ring{{-5, 0}, {-5, 0}}));
  EXPECT_THROW((void)shortest_route(shape, wall, {-5, 0}, {infinity, 0}), Error);
}

TEST(Route, GoesRoundACurveOfManyCornersOnItsHull) {
  Random random(2);
  const Point start{-30, 1};
  const Point goal{25, 2};
  for (const double roughness : {0.0, 0.01, 0.3}) {
    Ring rim(2000);
    for (std::size_t i = 0; i < rim.size(); ++i)
      rim[i] = direction(0.18 * static_cast<double>(i)) * (10 - roughness * random.share());
    Ring sums{start, goal};
    for (const Point corner : rim) {
      for (const Point own : ring_of({{-1, -1}, {1, 1}})) sums.push_back(corner + own);
    }
    const Ring hull = convex_hull(sums);
    double over_the_top = 0;
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const auto [from, to] = brute::edge(hull, i);
      if (to.x < from.x) over_the_top += distance(from, to);
    }
    const Route route = shortest_route(Shape({{-1, -1}, {1, 1}}), obstacles_of({rim}), start, goal);
    EXPECT_NEAR(route.length, over_the_top, 1e-9) << roughness;
  }
}

}  // namespace
}  // namespace elbowroom
