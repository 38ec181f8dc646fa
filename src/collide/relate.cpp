#include "collide/relate.hpp"

#include <algorithm>

#include "core/exact.hpp"
#include "core/rounding.hpp"
#include "core/turn.hpp"

namespace elbowroom::collision {
namespace {

/// Where a point stands, if doubles are sure to hold that. They do for shapes that stand as given, or on a grid.
std::optional<Point> plainly_posed(const Pose& pose, Point point) {
  const Point heading = pose.heading();
  if ((heading.x != 0 && heading.y != 0) || taxi_length(heading) != 1) return {};
  const Point turned = pose.transform().of_step(point);
  const Split x = exact_sum(turned.x, pose.position.x);
  const Split y = exact_sum(turned.y, pose.position.y);
  if (x.error != 0 || y.error != 0) return {};
  return Point{x.value, y.value};
}

ExactPoint exactly_posed(const Pose& pose, Point point) {
  return ExactPoint(pose.heading()) * Exact(point.x) + ExactPoint(perpendicular(pose.heading())) * Exact(point.y) +
         ExactPoint(pose.position);
}

struct PosedPiece {
  Corners corners;
  const Pose& pose;
};

/// 1 if a point at `pose` is on the inner side of an edge of `piece`, and 0 if it is on its line.
int exact_side(const PosedPiece& piece, std::size_t edge, const Pose& pose, Point point) {
  const Point from = piece.corners[edge].at;
  const Point to = piece.corners[(edge + 1) % piece.corners.size()].at;
  const auto plain_from = plainly_posed(piece.pose, from);
  const auto plain_to = plainly_posed(piece.pose, to);
  const auto plain_point = plainly_posed(pose, point);
  if (plain_from && plain_to && plain_point) return turn(*plain_from, *plain_to, *plain_point);
  const ExactPoint start = exactly_posed(piece.pose, from);
  return cross(exactly_posed(piece.pose, to) - start, exactly_posed(pose, point) - start).sign();
}

/// What the edges of one piece show of another.
struct Evidence {
  bool parted = false;    // all of the other is beyond some edge
  bool grazed = false;    // none of it is within some edge
  bool in_a_line = true;  // all of it is on the line of each edge
};

void examine(const PosedPiece& own, const PosedPiece& other, const Motion& to_own, double tolerance,
             Evidence& evidence) {
  if (own.corners.size() == 1) return;
  // A corner that is within one edge is likely to be within the next, so each search starts where the last ended.
  std::size_t corner = 0;
  for (std::size_t edge = 0; edge < own.corners.size() && !evidence.parted; ++edge) {
    int deepest = -1;
    for (std::size_t tried = 0; tried < other.corners.size(); ++tried) {
      const Point point = other.corners[corner].at;
      const double height = dot(own.corners[edge].normal, to_own(point) - own.corners[edge].at);
      const int side = height > tolerance ? -1 : height < -tolerance ? 1 : exact_side(own, edge, other.pose, point);
      if (side != 0) evidence.in_a_line = false;
      deepest = std::max(deepest, side);
      if (deepest > 0) break;
      corner = corner + 1 == other.corners.size() ? 0 : corner + 1;
    }
    evidence.parted = deepest < 0;
    evidence.grazed = evidence.grazed || deepest == 0;
  }
}

/// Of points and segments on one line, by their order in x and then y.
Relation relate_in_line(const PosedPiece& a, const PosedPiece& b) {
  int least = 1;
  int most = -1;
  for (const Vertex& of_a : a.corners) {
    for (const Vertex& of_b : b.corners) {
      const ExactPoint step = exactly_posed(a.pose, of_a.at) - exactly_posed(b.pose, of_b.at);
      const int order = step.x.sign() != 0 ? step.x.sign() : step.y.sign();
      least = std::min(least, order);
      most = std::max(most, order);
    }
  }
  if (least > 0 || most < 0) return Relation::apart;
  return least == -most ? Relation::overlapping : Relation::touching;
}

}  // namespace

Relation relate(const Frame& frame, Corners a, Corners b) {
  const PosedPiece first{a, frame.pose_a};
  const PosedPiece second{b, frame.pose_b};
  Evidence evidence;
  examine(second, first, frame.a_to_b, frame.tolerance, evidence);
  examine(first, second, frame.a_to_b.inverse(), frame.tolerance, evidence);
  if (evidence.parted) return Relation::apart;
  if (evidence.in_a_line) return relate_in_line(first, second);
  return evidence.grazed ? Relation::touching : Relation::overlapping;
}

}  // namespace elbowroom::collision
