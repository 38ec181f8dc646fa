#include "elbowroom/predicates.hpp"

#include <algorithm>

#include "core/circle_side.hpp"
#include "core/turn.hpp"

namespace elbowroom {
namespace {

/// Whether some edge of `convex` has all of `others` on its right, or on it.
bool an_edge_separates(std::span<const Point> convex, std::span<const Point> others) {
  Point from = convex.back();
  for (const Point to : convex) {
    const auto is_left = [&](Point p) { return turn(from, to, p) > 0; };
    if (from != to && std::none_of(others.begin(), others.end(), is_left)) return true;
    from = to;
  }
  return false;
}

}  // namespace

int orientation(Point a, Point b, Point c) { return turn(a, b, c); }

int in_circle(Point a, Point b, Point c, Point d) { return circle_side(a, b, c, d); }

bool intersects(const Segment& a, const Segment& b) {
  return bounds(a).intersects(bounds(b)) && turn(a.from, a.to, b.from) * turn(a.from, a.to, b.to) <= 0 &&
         turn(b.from, b.to, a.from) * turn(b.from, b.to, a.to) <= 0;
}

bool convex_overlap(std::span<const Point> a, std::span<const Point> b) {
  return a.size() >= 3 && !b.empty() && !an_edge_separates(a, b) && !an_edge_separates(b, a);
}

}  // namespace elbowroom
