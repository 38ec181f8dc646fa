#include "mesh/conflict.hpp"

#include <algorithm>

namespace elbowroom::mesh {

bool in_conflict_when_close(Point a, Point b, Point c, Point d) {
  if (const int side = circle_side(a, b, c, d); side != 0) return side > 0;
  // Moving a corner outwards takes in the arcs beside it, and gives up the arc that faces it.
  const Point greatest = std::max({a, b, c, d});
  if (greatest == a) return turn(b, c, d) > 0;
  if (greatest == b) return turn(c, a, d) > 0;
  return greatest == c && turn(a, b, d) > 0;
}

}  // namespace elbowroom::mesh
