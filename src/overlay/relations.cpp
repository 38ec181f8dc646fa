#include "elbowroom/relations.hpp"

#include <algorithm>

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

bool share(const Operand& a, const Operand& b, Finding what) {
  return a.bounds.intersects(b.bounds) && (tour(a, b, common_box(a.bounds, b.bounds), what) & what) != 0;
}

/// Whether they share `what`, and no part of `b` is outside `a`.
bool holds(const Operand& a, const Operand& b, Finding what) {
  if (!a.bounds.intersects(b.bounds)) return false;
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
