#include "collide/difference.hpp"

namespace elbowroom::collision {
namespace {

/// The corner or edge of a piece that lies furthest along a normal, with its ends in their order along `tangent`.
Segment face_of(Corners corners, const Motion& motion, Point normal, Point tangent, double tolerance) {
  Point top = motion(corners[0].at);
  for (const Vertex& vertex : corners) {
    if (dot(normal, motion(vertex.at) - top) > 0) top = motion(vertex.at);
  }
  Segment face{top, top};
  for (const Vertex& vertex : corners) {
    const Point point = motion(vertex.at);
    if (dot(normal, top - point) > tolerance) continue;
    if (dot(tangent, point - face.from) < 0) face.from = point;
    if (dot(tangent, point - face.to) > 0) face.to = point;
  }
  return face;
}

}  // namespace

Gap Difference::gap(Point move) const {
  if (a_.size() == 1 && b_.size() == 1) {
    const Point step = move - (b_[0].at - frame_->a_to_b(a_[0].at));
    return {length(step), unit(step), b_[0].at};
  }
  Entry highest{-infinity, {}};
  Side nearest{};
  double least = infinity;  // squared
  double nearest_height = 0;
  double nearest_along = 0;
  double nearest_beyond = 0;
  for_each_side([&](const Side& side) {
    const Point step = move - side.edge.from;
    const double height = dot(side.normal, step);
    const double along = cross(side.normal, step);
    const double beyond = std::min(along, 0.0) + std::max(cross(side.normal, move - side.edge.to), 0.0);
    if (height > highest.distance) highest = {height, side.normal};
    // A side that faces the move is the nearest. Squares could not tell it from the end of a neighbour in line with it.
    const double squared = beyond == 0 && height > frame_->tolerance ? 0 : height * height + beyond * beyond;
    if (squared < least) {
      least = squared;
      nearest = side;
      nearest_height = height;
      nearest_along = along;
      nearest_beyond = beyond;
    }
  });
  const double extent = cross(nearest.normal, nearest.edge.to - nearest.edge.from);
  const Point on_b = nearest.on_b.at(extent > 0 ? std::clamp(nearest_along / extent, 0.0, 1.0) : 0);
  const double width = nearest_beyond == 0 ? std::abs(nearest_height) : std::sqrt(least);
  // A difference with no area has points that are above no side, and yet far from it.
  if (highest.distance <= 0 && width <= frame_->tolerance - highest.distance) return {-width, nearest.normal, on_b};
  if (nearest_beyond == 0 || width <= frame_->tolerance) return {width, highest.normal, on_b};
  return {width, (nearest.normal * nearest_height + perpendicular(nearest.normal) * nearest_beyond) / width, on_b};
}

Point Difference::shared_point() const {
  // (0, 0) is a blend of the corners of one triangle of a fan. The same blend of their points on b is on a too.
  std::optional<Side> first;
  double best = -infinity;
  Point shared = b_[0].at;
  for_each_side([&](const Side& side) {
    if (!first) first = side;
    const Point apex = first->edge.from;
    const double area = cross(side.edge.from - apex, side.edge.to - apex);
    if (!(area > 0)) return;
    const double to_start = cross(side.edge.to - apex, apex) / area;
    const double to_end = cross(apex, side.edge.from - apex) / area;
    if (const double least = std::min({to_start, to_end, 1 - to_start - to_end}); least > best) {
      best = least;
      const Point base = first->on_b.from;
      shared = base + (side.on_b.from - base) * to_start + (side.on_b.to - base) * to_end;
    }
  });
  return shared;
}

std::optional<Entry> Difference::reach(Point heading, double radius) const {
  std::optional<Entry> first;
  const auto offer = [&](double distance, Point normal) {
    if (distance >= -frame_->tolerance && (!first || distance < first->distance))
      first = {std::max(distance, 0.0), normal};
  };
  for_each_side([&](const Side& side) {
    const Point corner = side.edge.from;
    const Point from = corner + side.normal * radius;
    const Point to = side.edge.to + side.normal * radius;
    const double slope = dot(side.normal, heading);
    if (slope < 0 && cross(heading, from) >= 0 && cross(heading, to) <= 0) {
      // The clamp is for a ray that all but runs along the side.
      const auto [near, far] = std::minmax({dot(heading, from), dot(heading, to)});
      offer(std::clamp(dot(side.normal, from) / slope, near, far), side.normal);
    }
    const double aside = cross(heading, corner);
    if (radius > 0 && std::abs(aside) <= radius) {
      const double before = std::sqrt((radius - aside) * (radius + aside));
      offer(dot(heading, corner) - before, -unit(heading * before + perpendicular(heading) * aside));
    }
  });
  return first;
}

std::optional<Entry> Difference::pierce(Point heading, double depth) const {
  Entry entry{-infinity, -heading};
  double exit = infinity;
  for_each_side([&](const Side& side) {
    const double height = depth - dot(side.normal, side.edge.from);
    const double slope = dot(side.normal, heading);
    if (slope < 0) {
      if (-height / slope > entry.distance) entry = {-height / slope, side.normal};
    } else if (height >= 0) {
      exit = -infinity;
    } else if (slope > 0) {
      exit = std::min(exit, -height / slope);
    }
  });
  entry.distance = std::max(entry.distance, 0.0);
  return entry.distance < exit && exit < infinity ? std::optional(entry) : std::nullopt;
}

void find_touch(const Frame& frame, Corners a, Corners b, Point move, Point normal, Contact& contact) {
  const Point tangent = perpendicular(normal);
  const Segment on_a =
      face_of(a, {frame.a_to_b.heading, frame.a_to_b.origin + move}, -normal, tangent, frame.tolerance);
  const Segment on_b = face_of(b, {{1, 0}, {}}, normal, tangent, frame.tolerance);
  const double extent = dot(tangent, on_b.to - on_b.from);
  const auto along = [&](Point point) { return std::clamp(dot(tangent, point - on_b.from), 0.0, extent); };
  const std::array ends{along(on_a.from), along(on_a.to)};
  contact.point_count = ends[1] - ends[0] > frame.tolerance ? 2 : 1;
  for (std::size_t i = 0; i < contact.point_count; ++i) {
    const Point point = ends[i] == extent ? on_b.to : on_b.from + tangent * ends[i];
    contact.points[i] = frame.to_world()(point + normal * frame.b.radius);
  }
}

}  // namespace elbowroom::collision
