#include "elbowroom/relations.hpp"

#include <algorithm>

#include "core/turn.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/predicates.hpp"
#include "overlay/edge_set.hpp"
#include "overlay/tour.hpp"

namespace elbowroom {
namespace {

using overlay::Finding;
using overlay::Operand;

Box common_box(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

bool edges_meet(const Operand& a, const Operand& b) {
  if (!a.bounds.intersects(b.bounds)) return false;
  overlay::EdgeSet others;
  others.add(b, 1, a.bounds);
  bool met = false;
  a.for_each_edge([&](const Segment& edge, std::uint32_t) {
    if (met || !bounds(edge).intersects(b.bounds)) return;
    met = std::ranges::any_of(others.find(bounds(edge)),
                              [&](std::uint32_t other) { return intersects(edge, others.edges()[other].segment); });
  });
  return met;
}

/// One vertex often settles a question. In an invalid region, though, a vertex need not be a point of the region.
bool belongs(Point vertex, const Region& region) { return locate(region, vertex) != Location::outside; }

/// Tries one vertex of `a`: of a few from where it enters the box of `b`, the nearest to the middle of that box.
bool seen_inside(const Region& a, const Region& b) {
  constexpr std::ptrdiff_t few = 16;
  const Box box = b.bounds();
  const std::span<const Point> points = a.points();
  const auto first = std::ranges::find_if(points, [&](Point vertex) { return box.contains(vertex); });
  if (first == points.end()) return false;
  const Point middle = box.centre();
  const Point vertex = std::ranges::min(std::span(first, first + std::min(few, points.end() - first)), {},
                                        [&](Point point) { return dot(point - middle, point - middle); });
  return locate(b, vertex) == Location::inside && belongs(vertex, a);
}

/// Whether `ring` reaches its extreme `value` along `axis` just once, and turns there. No other edge comes near such
/// a corner, so the ring fills it, valid or not.
bool has_lone_corner(std::span<const Point> ring, double Point::*axis, double value) {
  std::size_t count = 0;
  std::size_t at = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const auto reaches = static_cast<std::size_t>(ring[i].*axis == value);
    count += reaches;
    at += reaches * i;
  }
  return count == 1 &&
         turn(ring[(at == 0 ? ring.size() : at) - 1], ring[at], ring[at + 1 == ring.size() ? 0 : at + 1]) != 0;
}

bool seen_beyond(const Region& region, const Box& box) {
  const Box own = region.bounds();
  if (region.ring_count() == 1) {
    for (const auto axis : {&Point::x, &Point::y}) {
      const bool below = own.min.*axis < box.min.*axis;
      if ((below || own.max.*axis > box.max.*axis) &&
          has_lone_corner(region.points().first(region.vertex_count()), axis, (below ? own.min : own.max).*axis))
        return true;
    }
  }
  const auto vertex = std::ranges::find_if(region.points(), [&](Point point) { return !box.contains(point); });
  return vertex != region.points().end() && belongs(*vertex, region);
}

bool share(const Operand& a, const Operand& b, Finding what) {
  if (!a.bounds.intersects(b.bounds)) return false;
  if (seen_inside(a.region, b.region) || seen_inside(b.region, a.region)) return true;
  return (tour(a, b, common_box(a.bounds, b.bounds), what) & what) != 0;
}

/// Whether they share `what`, and no part of `b` is outside `a`.
bool holds(const Operand& a, const Operand& b, Finding what) {
  if (!a.bounds.intersects(b.bounds)) return false;
  if (!a.bounds.contains(b.bounds) && seen_beyond(b.region, a.bounds)) return false;
  const unsigned findings = tour(a, b, b.bounds, overlay::second_sticks_out);
  return (findings & (what | overlay::second_sticks_out)) == what;
}

}  // namespace

bool outlines_meet(const Region& a, const Region& b) { return edges_meet(Operand(a), Operand(b)); }
bool outlines_meet(const Geometry& a, const Geometry& b) { return edges_meet(Operand(a), Operand(b)); }

bool intersects(const Region& a, const Region& b) { return share(Operand(a), Operand(b), overlay::shared_point); }
bool intersects(const Geometry& a, const Geometry& b) { return share(Operand(a), Operand(b), overlay::shared_point); }

bool overlaps(const Region& a, const Region& b) { return share(Operand(a), Operand(b), overlay::shared_interior); }
bool overlaps(const Geometry& a, const Geometry& b) { return share(Operand(a), Operand(b), overlay::shared_interior); }

bool covers(const Region& a, const Region& b) { return holds(Operand(a), Operand(b), overlay::shared_point); }
bool covers(const Geometry& a, const Geometry& b) { return holds(Operand(a), Operand(b), overlay::shared_point); }

bool contains(const Geometry& a, const Geometry& b) { return holds(Operand(a), Operand(b), overlay::shared_interior); }

}  // namespace elbowroom
