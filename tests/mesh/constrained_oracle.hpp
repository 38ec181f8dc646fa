// Checks of constrained triangulations and convex pieces. They share only the predicates with what they check.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "elbowroom/booleans.hpp"
#include "elbowroom/concave_hull.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/decomposition.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/predicates.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/triangulation.hpp"
#include "elbowroom/validity.hpp"

namespace elbowroom::oracle {

/// The edges of some rings, with those that run both ways cancelled. Triangles that all turn left tile a shape if this
/// is its boundary.
class Boundary {
 public:
  void add(std::span<const Point> ring, int times = 1) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Point a = ring[i];
      const Point b = ring[(i + 1) % ring.size()];
      if (a != b) counts_[std::minmax(a, b)] += a < b ? times : -times;
    }
  }
  void subtract_valid(const Region& region) {
    for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
      const auto [shell, end] = region.rings_of(polygon);
      for (std::uint32_t ring = shell; ring < end; ++ring)
        add(region.ring(ring), elbowroom::orientation(region.ring(ring)) * (ring == shell ? -1 : 1));
    }
  }

  /// Whether all cancels, also where an edge runs along several shorter ones.
  [[nodiscard]] bool vanishes() const {
    std::multimap<Point, std::pair<Point, int>> left;
    for (const auto& [edge, count] : counts_) {
      if (count != 0) left.insert({edge.first, {edge.second, count}});
    }
    while (!left.empty()) {
      const Point start = left.begin()->first;
      const auto [end, count] = left.begin()->second;
      left.erase(left.begin());
      auto other = left.begin();
      while (other != left.end() && other->first == start &&
             elbowroom::orientation(start, end, other->second.first) != 0)
        ++other;
      if (other == left.end() || other->first != start) return false;
      const auto [other_end, other_count] = other->second;
      left.erase(other);
      if (count + other_count != 0) left.insert({start, {std::min(end, other_end), count + other_count}});
      if (end < other_end) left.insert({end, {other_end, other_count}});
      if (other_end < end) left.insert({other_end, {end, count}});
    }
    return true;
  }

 private:
  std::map<std::pair<Point, Point>, int> counts_;
};

inline std::size_t next_edge(std::size_t edge) { return edge - edge % 3 + (edge + 1) % 3; }

/// Checks the numbering, the turns, the twins and the circles, and that the triangles tile `valid`.
inline void expect_tiling(const Triangulation& mesh, const Geometry& input, const Region& valid) {
  std::vector<Point> given = input.points;
  given.insert(given.end(), input.lines.points().begin(), input.lines.points().end());
  given.insert(given.end(), input.region.points().begin(), input.region.points().end());
  ASSERT_GE(mesh.points.size(), given.size());
  ASSERT_TRUE(std::equal(given.begin(), given.end(), mesh.points.begin()));
  std::map<Point, std::size_t> firsts;
  for (std::size_t i = 0; i < mesh.points.size(); ++i)
    ASSERT_TRUE(firsts.emplace(mesh.points[i], i).second || i < given.size());

  const auto at = [&](std::size_t edge) { return mesh.points[mesh.triangles[edge]]; };
  Boundary boundary;
  for (std::size_t edge = 0; edge < mesh.triangles.size(); ++edge) {
    const Point corners[] = {at(edge), at(next_edge(edge)), at(next_edge(next_edge(edge)))};
    ASSERT_EQ(elbowroom::orientation(corners[0], corners[1], corners[2]), 1);
    ASSERT_EQ(firsts[corners[0]], mesh.triangles[edge]);
    if (edge % 3 == 0) boundary.add(corners);
    const std::size_t twin = mesh.half_edges[edge];
    if (twin >= mesh.half_edges.size()) continue;
    ASSERT_TRUE(mesh.half_edges[twin] == edge && at(twin) == corners[1]);
    ASSERT_EQ(mesh.constrained[edge], mesh.constrained[twin]);
    ASSERT_TRUE(mesh.constrained[edge] != 0 ||
                in_circle(corners[0], corners[1], corners[2], at(next_edge(next_edge(twin)))) <= 0);
  }
  boundary.subtract_valid(valid);
  EXPECT_TRUE(boundary.vanishes());
}

inline Lines lines_and_rings(const Geometry& geometry) {
  Lines lines = geometry.lines;
  for (std::size_t ring = 0; ring < geometry.region.ring_count(); ++ring) lines.add(geometry.region.closed_ring(ring));
  return lines;
}

/// Each segment must be a chain of constrained edges within `slack` of it, and each such edge part of a chain.
inline void expect_chains(const Triangulation& mesh, const Lines& lines, double slack) {
  std::map<Point, std::set<Point>> joined;
  for (std::size_t edge = 0; edge < mesh.triangles.size(); ++edge) {
    if (mesh.constrained[edge] == 0) continue;
    const Point a = mesh.points[mesh.triangles[edge]];
    const Point b = mesh.points[mesh.triangles[next_edge(edge)]];
    joined[a].insert(b);
    joined[b].insert(a);
  }
  auto unexplained = joined;
  const auto expect_chain = [&](Point a, Point b) {
    const auto is_near = [&](Point p) {
      return intersects(Segment{a, b}, Segment{p, p}) ||
             (slack > 0 && length(closest_point({(a - p) / slack, (b - p) / slack}, {})) < 1);
    };
    std::set<Point> reached{a};
    for (std::vector<Point> open{a}; !open.empty();) {
      const Point here = open.back();
      open.pop_back();
      for (const Point there : joined[here]) {
        if (!is_near(there)) continue;
        unexplained[here].erase(there);
        if (reached.insert(there).second) open.push_back(there);
      }
    }
    EXPECT_TRUE(reached.contains(b));
  };
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (std::size_t i = 1; i < lines[line].size(); ++i) expect_chain(lines[line][i - 1], lines[line][i]);
  }
  EXPECT_TRUE(std::ranges::all_of(unexplained, [](const auto& entry) { return entry.second.empty(); }));
}

/// `steps` is how many rounding steps the constraints may bend.
inline void expect_constrained_delaunay(const Geometry& input, double steps = 32) {
  const Triangulation mesh = constrained_delaunay(input);
  const std::vector<Point> hull = convex_hull(mesh.points);
  if (hull.size() < 3) {
    EXPECT_EQ(mesh.triangle_count(), 0U);
    return;
  }
  ASSERT_NO_FATAL_FAILURE(expect_tiling(mesh, input, Region(hull)));
  const auto on_hull = std::ranges::count_if(mesh.half_edges, [&](auto twin) { return twin >= mesh.triangles.size(); });
  EXPECT_EQ(mesh.triangle_count() + static_cast<std::size_t>(on_hull) + 2,
            2 * std::set(mesh.points.begin(), mesh.points.end()).size());
  expect_chains(mesh, lines_and_rings(input), steps * 0x1p-52 * magnitude(bounds(input)));
}

inline void expect_triangles_and_pieces(const Region& region) {
  const Region valid = is_valid(region) ? region : repair(region);
  const Triangulation mesh = triangulate(region);
  expect_tiling(mesh, {.region = region}, valid);
  EXPECT_TRUE(valid != region || mesh.points.size() == region.points().size());

  Boundary boundary;
  for (const Region& piece : convex_pieces(region)) {
    ASSERT_TRUE(is_convex(piece));
    const std::span<const Point> ring = piece.ring(0);
    for (std::size_t i = 0; i < ring.size(); ++i)
      ASSERT_EQ(elbowroom::orientation(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]), 1);
    boundary.add(ring);
  }
  boundary.subtract_valid(valid);
  EXPECT_TRUE(boundary.vanishes());
}

inline void expect_concave_hull(const Geometry& input, double ratio) {
  const Geometry hull = concave_hull(input, ratio);
  EXPECT_TRUE(is_valid(hull));
  EXPECT_EQ(hull.region.ring_count(), convex_hull(input).region.ring_count());
  EXPECT_TRUE(covers(hull, {.points = input.points, .lines = lines_and_rings(input)}));
}

}  // namespace elbowroom::oracle
