#include "elbowroom/rays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/convex.hpp"
#include "core/crossing.hpp"
#include "core/exact.hpp"
#include "core/expansion.hpp"
#include "core/turn.hpp"
#include "polygon/first_edge.hpp"
#include "polygon/require_ray.hpp"

namespace elbowroom {
namespace {

int side_of(const Ray& ray, Point point) { return cross_sign({}, ray.heading, ray.origin, point); }

/// For a point on the ray's line.
bool is_behind(const Ray& ray, Point point) { return Point{} < ray.heading ? point < ray.origin : ray.origin < point; }

/// A hit that remembers enough to be ordered exactly.
struct Meeting {
  RayHit hit;
  bool rounded;
};

/// How many headings from the origin a place is. `over` is positive.
struct Reach {
  Exact times;
  Exact over;
};

Reach reach_of_crossing(const Ray& ray, const Segment& edge) {
  const ExactPoint step = ExactPoint(edge.to) - ExactPoint(edge.from);
  const Exact times = cross(ExactPoint(edge.from) - ExactPoint(ray.origin), step);
  const Exact over = cross(ExactPoint(ray.heading), step);
  return over.sign() > 0 ? Reach{times, over} : Reach{-times, -over};
}

Reach reach_of(const Ray& ray, const Meeting& meeting) {
  if (meeting.rounded) return reach_of_crossing(ray, meeting.hit.edge);
  const ExactPoint heading(ray.heading);
  return {dot(ExactPoint(meeting.hit.point) - ExactPoint(ray.origin), heading), dot(heading, heading)};
}

bool is_nearer(const Ray& ray, const Meeting& a, const Meeting& b) {
  const double gap = b.hit.distance - a.hit.distance;
  if (std::abs(gap) > 0x1p-40 * (a.hit.distance + b.hit.distance) + underflow_error) return gap > 0;
  if (!a.rounded && !b.rounded && a.hit.point == b.hit.point) return false;
  const Reach first = reach_of(ray, a);
  const Reach second = reach_of(ray, b);
  return (second.times * first.over - first.times * second.over).sign() > 0;
}

bool is_moderate(double value) { return std::abs(value) > 0x1p-300 && std::abs(value) < 0x1p300; }

/// From the origin to where the ray crosses an edge that has an end on either side of it.
Point step_to_crossing(const Ray& ray, const Segment& edge) {
  const auto keeps_its_digits = [](Point u, Point v) {
    return is_moderate(cross(u, v)) && std::abs(cross(u, v)) > (std::abs(u.x * v.y) + std::abs(u.y * v.x)) / 4;
  };
  const bool heading_is_moderate = is_moderate(std::abs(ray.heading.x) + std::abs(ray.heading.y));
  const Point along = edge.to - edge.from;
  if (heading_is_moderate && keeps_its_digits(edge.from - ray.origin, along) && keeps_its_digits(ray.heading, along))
    return ray.heading * cross(edge.from - ray.origin, along) / cross(ray.heading, along);

  const Expansion times = cross_expansion(ray.origin, edge.from, edge.from, edge.to);
  const Expansion over = cross_expansion({}, ray.heading, edge.from, edge.to);
  if (times.in_range() && over.in_range() && is_moderate(times.rounded()) && heading_is_moderate)
    return ray.heading * times.rounded() / over.rounded();
  const Reach reach = reach_of_crossing(ray, edge);
  return quotient(ExactPoint(ray.heading) * reach.times, reach.over);
}

RayHit crossing_of(const Ray& ray, const Segment& edge) {
  const Point step = step_to_crossing(ray, edge);
  const Point point = ray.origin + step;
  const Box box = bounds(edge);
  return {{std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)}, length(step), edge};
}

/// Calls `take` with each meeting of the ray and a polyline, some of them twice.
template <class Take>
void meet_path(const Ray& ray, std::span<const Point> path, const Take& take) {
  int from_side = side_of(ray, path[0]);
  for (std::size_t i = path.size() == 1 ? 0 : 1; i < path.size(); ++i) {
    const int to_side = side_of(ray, path[i]);
    const int before = std::exchange(from_side, to_side);
    if (before * to_side > 0) [[likely]]
      continue;

    const Segment edge{path[i == 0 ? 0 : i - 1], path[i]};
    const auto take_point = [&](Point point) { take(Meeting{{point, distance(ray.origin, point), edge}, false}); };
    if (before == 0 && !is_behind(ray, edge.from)) take_point(edge.from);
    if (to_side == 0 && !is_behind(ray, edge.to)) take_point(edge.to);
    if (on_segment(ray.origin, edge)) {
      take_point(ray.origin);
    } else if (before * to_side < 0 && turn(edge.from, edge.to, ray.origin) == to_side) {
      take(Meeting{crossing_of(ray, edge), true});
    }
  }
}

template <class Take>
void meet(const Ray& ray, const Segment& segment, const Take& take) {
  const std::array ends{segment.from, segment.to};
  require_finite(ends, "a segment");
  meet_path(ray, ends, take);
}

template <class Take>
void meet(const Ray& ray, const Region& region, const Take& take) {
  for (std::size_t index = 0; index < region.ring_count(); ++index) meet_path(ray, region.closed_ring(index), take);
}

template <class Take>
void meet(const Ray& ray, const Geometry& geometry, const Take& take) {
  require_finite(geometry.points, "a point");
  for (const Point& point : geometry.points) meet_path(ray, {&point, 1}, take);
  for (std::size_t index = 0; index < geometry.lines.size(); ++index) meet_path(ray, geometry.lines[index], take);
  meet(ray, geometry.region, take);
}

template <class Shape>
std::optional<RayHit> nearest_hit(const Ray& ray, const Shape& shape) {
  std::optional<Meeting> nearest;
  meet(ray, shape, [&](const Meeting& meeting) {
    if (!nearest || is_nearer(ray, meeting, *nearest)) nearest = meeting;
  });
  return nearest ? std::optional(nearest->hit) : std::nullopt;
}

/// Most rays pass clear of every vertex, and then rounded numbers show which edge comes first.
std::optional<RayHit> hit_on(const Ray& ray, const FirstEdge& first) {
  return first.start == nullptr ? std::nullopt : std::optional(crossing_of(ray, {first.start[0], first.start[1]}));
}

template <class Shape>
std::vector<RayHit> distinct_hits(const Ray& ray, const Shape& shape) {
  require_ray(ray);
  std::vector<Meeting> meetings;
  meet(ray, shape, [&](const Meeting& meeting) { meetings.push_back(meeting); });
  std::ranges::stable_sort(meetings, [&](const Meeting& a, const Meeting& b) { return is_nearer(ray, a, b); });
  std::vector<RayHit> hits;
  for (std::size_t i = 0; i < meetings.size(); ++i) {
    if (i == 0 || is_nearer(ray, meetings[i - 1], meetings[i])) hits.push_back(meetings[i].hit);
  }
  return hits;
}

}  // namespace

bool on_segment(Point point, const Segment& segment) {
  return bounds(segment).contains(point) && turn(segment.from, segment.to, point) == 0;
}

std::optional<Segment> intersection(const Segment& a, const Segment& b) {
  require_finite(std::array{a.from, a.to, b.from, b.to}, "a segment");
  if (!bounds(a).intersects(bounds(b))) return std::nullopt;
  if (cross_properly(a, b)) {
    const Point point = crossing_point(a, b);
    return Segment{point, point};
  }
  // Otherwise what they share runs between ends of theirs.
  std::optional<Segment> shared;
  const auto try_end = [&](Point end, const Segment& other) {
    if (!on_segment(end, other)) return;
    shared = shared ? Segment{std::min(shared->from, end), std::max(shared->to, end)} : Segment{end, end};
  };
  try_end(a.from, b);
  try_end(a.to, b);
  try_end(b.from, a);
  try_end(b.to, a);
  if (shared && a.to < a.from) std::swap(shared->from, shared->to);
  return shared;
}

bool on_ray(Point point, const Ray& ray) {
  require_ray(ray);
  require_finite({&point, 1}, "a point");
  return side_of(ray, point) == 0 && !is_behind(ray, point);
}

std::optional<RayHit> first_hit(const Ray& ray, const Segment& segment) {
  require_ray(ray);
  return nearest_hit(ray, segment);
}
std::optional<RayHit> first_hit(const Ray& ray, const Region& region, AsGiven /*unchecked*/) {
  require_ray(ray);
  const FirstEdge first = first_edge(ray, region.bounds(), region.points(), region.ring_ends());
  return first.is_sure ? hit_on(ray, first) : nearest_hit(ray, region);
}
std::optional<RayHit> first_hit(const Ray& ray, const Geometry& geometry, AsGiven /*unchecked*/) {
  if (geometry.points.empty() && geometry.lines.empty()) return first_hit(ray, geometry.region, as_given);
  require_ray(ray);
  if (!geometry.points.empty() || !geometry.region.empty()) return nearest_hit(ray, geometry);
  const FirstEdge first =
      first_edge(ray, bounds(geometry.lines.points()), geometry.lines.points(), geometry.lines.ends());
  return first.is_sure ? hit_on(ray, first) : nearest_hit(ray, geometry);
}
std::vector<RayHit> all_hits(const Ray& ray, const Region& region, AsGiven /*unchecked*/) {
  return distinct_hits(ray, region);
}
std::vector<RayHit> all_hits(const Ray& ray, const Geometry& geometry, AsGiven /*unchecked*/) {
  return distinct_hits(ray, geometry);
}

}  // namespace elbowroom
