// What a region means, and whether it is valid, by brute force. It shares only the orientation predicate with the
// library, and that has its own test against whole numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/disjoint_sets.hpp"
#include "elbowroom/predicates.hpp"
#include "elbowroom/region.hpp"

namespace elbowroom::oracle {

inline int winding(std::span<const Point> closed, Point p) {
  int count = 0;
  for (std::size_t i = 0; i + 1 < closed.size(); ++i) {
    const int way = static_cast<int>(closed[i + 1].y > p.y) - static_cast<int>(closed[i].y > p.y);
    if (way != 0 && orientation(closed[i], closed[i + 1], p) == way) count += way;
  }
  return count;
}

inline bool covers(const Region& region, Point p) {
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    bool inside = winding(region.closed_ring(shell), p) != 0;
    for (std::uint32_t hole = shell + 1; hole < end; ++hole)
      inside = inside && winding(region.closed_ring(hole), p) == 0;
    if (inside) return true;
  }
  return false;
}

template <class Visit>
void for_each_edge(const Region& region, Visit visit) {
  for (std::size_t ring = 0; ring < region.ring_count(); ++ring) {
    const std::span<const Point> closed = region.closed_ring(ring);
    for (std::size_t i = 0; i + 1 < closed.size(); ++i) visit(Segment{closed[i], closed[i + 1]}, ring, i);
  }
}

inline double distance_to_edges(const Region& region, Point p) {
  double least = infinity;
  for_each_edge(region, [&](Segment edge, auto, auto) {
    least = std::min(least, length(closest_point({edge.from - p, edge.to - p}, {})));
  });
  return least;
}

/// Of a region whose shells run anticlockwise and holes clockwise.
inline long double signed_area(const Region& region) {
  long double twice = 0;
  for_each_edge(region, [&](Segment edge, auto, auto) {
    const long double base = region.points()[0].y;
    twice += (edge.from.x - static_cast<long double>(edge.to.x)) * ((edge.from.y - base) + (edge.to.y - base));
  });
  return twice / 2;
}

inline bool lies_on(const Segment& edge, Point p) {
  return bounds(edge).contains(p) && orientation(edge.from, edge.to, p) == 0;
}

/// Whether ring `inner` lies in ring `outer`, which it does not cross: by the way in which its first edge sets out.
inline bool lies_in(std::span<const Point> inner, std::span<const Point> outer, bool outer_is_hole) {
  const Point p = inner[0];
  for (std::size_t i = 0; i + 1 < outer.size(); ++i) {
    if (!lies_on({outer[i], outer[i + 1]}, p) || p == outer[i + 1]) continue;
    const Point before = p != outer[i] ? outer[i] : outer[i == 0 ? outer.size() - 2 : i - 1];
    const bool left_of_in = orientation(before, p, inner[1]) > 0;
    const bool left_of_out = orientation(p, outer[i + 1], inner[1]) > 0;
    const bool on_left =
        orientation(before, p, outer[i + 1]) > 0 ? left_of_in && left_of_out : left_of_in || left_of_out;
    return on_left != outer_is_hole;
  }
  return winding(outer, p) != 0;
}

/// What keeps `region` from being a valid result in the canonical order, if anything.
inline std::string fault_of(const Region& region) {
  std::vector<std::size_t> polygon_of;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon)
    polygon_of.resize(region.rings_of(polygon).end, polygon);
  const auto is_hole = [&](std::size_t ring) { return region.rings_of(polygon_of[ring]).shell != ring; };

  std::string fault;
  std::map<Point, std::map<std::size_t, int>> rings_touching_at;
  for_each_edge(region, [&](Segment a, std::size_t a_ring, std::size_t i) {
    for_each_edge(region, [&](Segment b, std::size_t b_ring, std::size_t j) {
      if (std::pair(a_ring, i) >= std::pair(b_ring, j) || !bounds(a).intersects(bounds(b)) || !intersects(a, b)) return;
      std::map<Point, int> shared;
      for (const Point end : {a.from, a.to, b.from, b.to}) {
        if (lies_on(a, end) && lies_on(b, end)) shared[end];
      }
      if (shared.size() != 1) fault = "edges cross or overlap";
      if (a_ring == b_ring && j != i + 1 && j - i + 1 != region.ring(a_ring).size()) fault = "a ring touches itself";
      if (a_ring != b_ring && !shared.empty())
        rings_touching_at[shared.begin()->first].insert({{a_ring, 0}, {b_ring, 0}});
    });
  });

  // The interior is cut in two exactly if the rings of a polygon, and the points at which they touch, form a cycle.
  DisjointSets touching(region.ring_count());
  for (const auto& [point, rings] : rings_touching_at) {
    for (auto ring = rings.begin(), next = std::next(ring); next != rings.end(); ++ring, ++next) {
      if (polygon_of[ring->first] != polygon_of[next->first]) continue;
      if (touching.find(ring->first) == touching.find(next->first)) fault = "an interior is cut in two";
      touching.join(ring->first, next->first);
    }
  }

  for (std::size_t ring = 0; ring < region.ring_count() && fault.empty(); ++ring) {
    const std::span<const Point> points = region.ring(ring);
    if (points.size() < 3 || std::min_element(points.begin(), points.end()) != points.begin())
      return "a ring starts wrongly";
    if (orientation(points.back(), points[0], points[1]) != (is_hole(ring) ? -1 : 1))
      return "a ring runs the wrong way";
    int depth_in_own = 0;
    int depth_in_others = 0;
    for (std::size_t other = 0; other < region.ring_count(); ++other) {
      if (other == ring || !lies_in(region.closed_ring(ring), region.closed_ring(other), is_hole(other))) continue;
      (polygon_of[other] == polygon_of[ring] ? depth_in_own : depth_in_others) += is_hole(other) ? -1 : 1;
    }
    if (depth_in_own != (is_hole(ring) ? 1 : 0) || depth_in_others != 0) return "a ring is nested wrongly";
  }
  return fault;
}

}  // namespace elbowroom::oracle
