#include "elbowroom/relations.hpp"

#include <algorithm>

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

/// One vertex often settles a question: the first that is `promising`, if it has the property. In an invalid region a
/// vertex need not be a point of the region, so that is checked too.
bool vertex_shows(const Region& region, const auto& promising, const auto& property) {
  const auto vertex = std::ranges::find_if(region.points(), promising);
  return vertex != region.points().end() && property(*vertex) && locate(region, *vertex) != Location::outside;
}

bool seen_inside(const Region& a, const Region& b) {
  return vertex_shows(
      a, [&](Point vertex) { return b.bounds().contains(vertex); },
      [&](Point vertex) { return locate(b, vertex) == Location::inside; });
}

bool share(const Operand& a, const Operand& b, Finding what) {
  if (!a.bounds.intersects(b.bounds)) return false;
  if (seen_inside(a.region, b.region) || seen_inside(b.region, a.region)) return true;
  return (tour(a, b, common_box(a.bounds, b.bounds), what) & what) != 0;
}

/// Whether they share `what`, and no part of `b` is outside `a`.
bool holds(const Operand& a, const Operand& b, Finding what) {
  if (!a.bounds.intersects(b.bounds)) return false;
  const auto beyond_box = [&](Point vertex) { return !a.bounds.contains(vertex); };
  if (!a.bounds.contains(b.bounds) && vertex_shows(b.region, beyond_box, beyond_box)) return false;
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
