#include <algorithm>
#include <cmath>

#include "core/convex.hpp"
#include "core/turn.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/predicates.hpp"
#include "place/footprint.hpp"
#include "place/obstacle_index.hpp"

namespace elbowroom {
namespace {

/// A convex area with more corners than this is kept as edges, of which a query touches only a few.
constexpr std::size_t most_corners = 12;

/// Whether a corner of `a` is nearer than `radius` to an edge of `b`.
bool corner_within(std::span<const Point> a, std::span<const Point> b, double radius) {
  Point from = b.back();
  for (const Point to : b.first(b.size() == 2 ? 1 : b.size())) {
    for (const Point corner : a) {
      const Point gap = closest_point({from - corner, to - corner}, {});
      if (dot(gap, gap) < radius * radius) return true;
    }
    from = to;
  }
  return false;
}

}  // namespace

void ObstacleList::add_source(const ObstacleTraits& traits, bool bounds_area) {
  if (!(traits.radius >= 0 && traits.radius < infinity)) throw Error("an obstacle's radius is negative or not finite");
  sources_.push_back({traits, bounds_area});
}

void ObstacleList::add_edges(std::span<const Point> points, bool closed) {
  require_finite(points, "an obstacle");
  const auto first = static_cast<std::uint32_t>(points_.size());
  const auto source = static_cast<std::uint32_t>(sources_.size() - 1);
  std::unique_copy(points.begin(), points.end(), std::back_inserter(points_));
  if (closed && !points.empty() && points.front() != points.back()) points_.push_back(points.front());
  if (points_.size() == first + 1) parts_.push_back({first, 1, source});
  for (std::uint32_t at = first; at + 1 < points_.size(); ++at) parts_.push_back({at, 2, source});
}

void ObstacleList::add_line(std::span<const Point> points, const ObstacleTraits& traits) {
  add_source(traits, false);
  add_edges(points, false);
}

void ObstacleList::add_outline(std::span<const Point> ring, const ObstacleTraits& traits) {
  add_source(traits, false);
  add_edges(ring, true);
}

void ObstacleList::add_area(std::span<const Point> ring, const ObstacleTraits& traits) {
  add_area(std::span(&ring, 1), traits);
}

void ObstacleList::add_area(std::span<const std::span<const Point>> rings, const ObstacleTraits& traits) {
  const auto first = static_cast<std::uint32_t>(points_.size());
  for (const auto ring : rings) require_finite(ring, "an obstacle");
  const bool convex = rings.size() == 1 && rings[0].size() <= most_corners && append_if_convex(rings[0], points_);
  add_source(traits, !convex);
  if (convex) {
    parts_.push_back(
        {first, static_cast<std::uint32_t>(points_.size()) - first, static_cast<std::uint32_t>(sources_.size() - 1)});
  } else {
    for (const auto ring : rings) add_edges(ring, true);
  }
}

void ObstacleIndex::add(ObstacleList list) {
  const auto first_new = static_cast<std::uint32_t>(size());
  if (first_new == 0) {
    list_ = std::move(list);
  } else {
    for (ObstacleList::Part part : list.parts_) {
      part.first += static_cast<std::uint32_t>(list_.points_.size());
      part.source += static_cast<std::uint32_t>(list_.sources_.size());
      list_.parts_.push_back(part);
    }
    list_.points_.insert(list_.points_.end(), list.points_.begin(), list.points_.end());
    list_.sources_.insert(list_.sources_.end(), list.sources_.begin(), list.sources_.end());
  }

  for (std::uint32_t part = first_new; part < size(); ++part) {
    const std::uint32_t source = list_.parts_[part].source;
    if (!list_.sources_[source].bounds_area) continue;
    if (areas_.empty() || areas_.back().source != source) areas_.push_back({source, {}});
    areas_.back().bounds.add(bounds(corners(part)));
  }
  // 1.5 radii cover the corner of a square margin.
  parts_.grow_to(size(), [&](std::uint32_t part) { return bounds(corners(part)).grown(1.5 * traits(part).radius); });
  area_index_.grow_to(areas_.size(), [&](std::uint32_t area) { return areas_[area].bounds; });
}

void ObstacleIndex::add_areas_holding(Point point, std::vector<std::uint32_t>& ids) const {
  if (areas_.empty()) return;
  thread_local std::vector<std::uint32_t> candidates;
  thread_local std::vector<std::uint32_t> parts;
  area_index_.query({point, point}, candidates);
  for (const std::uint32_t candidate : candidates) {
    const Area& area = areas_[candidate];
    find({point, {area.bounds.max.x, point.y}}, parts);
    bool inside = false;
    for (const std::uint32_t part : parts) {
      if (list_.parts_[part].source != area.source) continue;
      const Point from = corners(part).front();
      const Point to = corners(part).back();
      if ((from.y > point.y) != (to.y > point.y)) inside ^= (turn(from, to, point) > 0) == (to.y > from.y);
    }
    if (inside) ids.push_back(list_.sources_[area.source].traits.id);
  }
}

bool ObstacleIndex::swallows(const Shape& shape, Point position) const {
  std::vector<std::uint32_t> ids;
  for (std::size_t piece = 0; piece < shape.size() && ids.empty() && !areas_.empty(); ++piece) {
    add_areas_holding(middle_of(shape.piece(piece)) + position, ids);
  }
  return !ids.empty();
}

void ObstacleIndex::add_overlapping(std::span<const Point> convex, std::vector<std::uint32_t>& ids) const {
  thread_local std::vector<std::uint32_t> parts;
  find(bounds(convex), parts);
  for (const std::uint32_t part : parts) {
    const std::span<const Point> other = corners(part);
    const double radius = traits(part).radius;
    if (convex_overlap(convex, other) ||
        (radius > 0 && (corner_within(other, convex, radius) || corner_within(convex, other, radius)))) {
      ids.push_back(traits(part).id);
    }
  }
  add_areas_holding(middle_of(convex), ids);
}

bool ObstacleIndex::overlaps(const Shape& shape, Point position) const {
  thread_local std::vector<Point> placed;
  thread_local std::vector<std::uint32_t> ids;
  ids.clear();
  for (std::size_t piece = 0; piece < shape.size() && ids.empty(); ++piece) {
    placed.clear();
    for (const Point corner : shape.piece(piece)) placed.push_back(corner + position);
    add_overlapping(placed, ids);
  }
  return !ids.empty();
}

Obstacles::Obstacles(ObstacleList list) : index_(std::make_shared<ObstacleIndex>()) { add(std::move(list)); }

void Obstacles::add(ObstacleList list) {
  if (index_.use_count() > 1) index_ = std::make_shared<ObstacleIndex>(*index_);
  index_->add(std::move(list));
}

void Obstacles::overlapping(std::span<const Point> convex, std::vector<std::uint32_t>& ids) const {
  thread_local std::vector<Point> anticlockwise;
  anticlockwise.clear();
  ids.clear();
  if (!append_if_convex(convex, anticlockwise)) return;
  index_->add_overlapping(anticlockwise, ids);
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace elbowroom
