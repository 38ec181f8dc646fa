#include <algorithm>
#include <array>
#include <cmath>

#include "core/convex.hpp"
#include "core/turn.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/predicates.hpp"
#include "place/footprint.hpp"
#include "place/obstacle_index.hpp"
#include "polygon/locate/crossings.hpp"

namespace elbowroom {
namespace {

/// A convex area with more corners than this is kept as edges, of which a query touches only a few.
constexpr std::size_t most_corners = 12;
/// An area with more edges than this gets an index of its own.
constexpr std::uint32_t most_unindexed_edges = 128;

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

std::vector<std::span<const Point>> rings_of(const Region& region) {
  std::vector<std::span<const Point>> rings(region.ring_count());
  for (std::size_t ring = 0; ring < rings.size(); ++ring) rings[ring] = region.ring(ring);
  return rings;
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

void ObstacleList::add(const Region& region, const ObstacleTraits& traits) {
  // Each polygon is an area by itself, so that a query need not ask those that are far away.
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    if (end == shell + 1 && convex_direction(region.ring(shell)) != 0) {
      add_area(region.ring(shell), traits);
    } else if (const Region valid = repair(region.polygon(polygon)); !valid.empty()) {
      add_area(rings_of(valid), traits);
    }
  }
}

void ObstacleList::add(const Geometry& geometry, const ObstacleTraits& traits) {
  for (const Point& dot : geometry.points) add_line({&dot, 1}, traits);
  for (std::size_t line = 0; line < geometry.lines.size(); ++line) add_line(geometry.lines[line], traits);
  add(geometry.region, traits);
}

void ObstacleList::add(const Shape& shape, Point position, const ObstacleTraits& traits) {
  for (std::size_t piece = 0; piece < shape.size(); ++piece) {
    add_area(to_points(shape.piece(piece), [&](Point corner) { return corner + position; }), traits);
  }
}

Container::Container(const Region& region) {
  const Region valid = repair(region);
  std::vector<std::span<const Point>> rings = rings_of(valid);
  rings.emplace_back();  // one convex ring alone would not be kept as edges
  ObstacleList list;
  list.add_area(rings);
  area_.add(std::move(list));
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

  const std::size_t first_new_area = areas_.size();
  for (std::uint32_t part = first_new; part < size(); ++part) {
    const std::uint32_t source = list_.parts_[part].source;
    if (!list_.sources_[source].bounds_area) continue;
    if (part == first_new || list_.parts_[part - 1].source != source) areas_.push_back({.first = part});
    ++areas_.back().count;
    areas_.back().bounds.add(elbowroom::bounds(corners(part)));
  }
  for (Area& area : std::span(areas_).subspan(first_new_area)) {
    if (area.count <= most_unindexed_edges) continue;
    std::vector<Box> boxes(area.count);
    for (std::uint32_t edge = 0; edge < area.count; ++edge) boxes[edge] = elbowroom::bounds(corners(area.first + edge));
    area.edges = std::make_shared<BoxIndex>(boxes);
  }
  parts_.grow_to(size(), [&](std::uint32_t part) {
    // 1.5 radii cover the corner of a square margin.
    const Box box = elbowroom::bounds(corners(part)).grown(1.5 * traits(part).radius);
    bounds_.add(box);
    return box;
  });
  area_index_.grow_to(areas_.size(), [&](std::uint32_t area) { return areas_[area].bounds; });
}

template <class Visit>
void ObstacleIndex::visit_edges(const Area& area, const Box& window, Visit visit) const {
  const auto visit_edge = [&](std::uint32_t edge) {
    visit(Segment{corners(area.first + edge).front(), corners(area.first + edge).back()});
  };
  if (area.edges) {
    thread_local std::vector<std::uint32_t> found;
    area.edges->query(window, found);
    std::ranges::for_each(found, visit_edge);
  } else {
    for (std::uint32_t edge = 0; edge < area.count; ++edge) visit_edge(edge);
  }
}

bool ObstacleIndex::holds(const Area& area, Point point) const {
  locating::Crossings crossings;
  visit_edges(area, {point, {area.bounds.max.x, point.y}}, [&](const Segment& edge) {
    crossings.add(std::array{edge.from, edge.to}.data(), point);
  });
  return crossings.winding % 2 != 0;
}

bool ObstacleIndex::outline_meets(const Area& area, const Box& box) const {
  bool meets = false;
  visit_edges(area, box, [&](const Segment& edge) {
    if (meets || !box.intersects(elbowroom::bounds(edge))) return;
    int sides = 0;
    for (const Point corner : {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}})
      sides += turn(edge.from, edge.to, corner);
    meets = std::abs(sides) < 4;
  });
  return meets;
}

void ObstacleIndex::add_areas_holding(Point point, std::vector<std::uint32_t>& ids) const {
  if (areas_.empty()) return;
  thread_local std::vector<std::uint32_t> candidates;
  area_index_.query({point, point}, candidates);
  for (const std::uint32_t candidate : candidates) {
    if (holds(areas_[candidate], point)) ids.push_back(traits(areas_[candidate].first).id);
  }
}

bool ObstacleIndex::buries(const Box& box) const {
  thread_local std::vector<std::uint32_t> candidates;
  area_index_.query({box.min, box.min}, candidates);
  return std::ranges::any_of(candidates, [&](std::uint32_t candidate) {
    const Area& area = areas_[candidate];
    return area.bounds.contains(box) && holds(area, box.min) && !outline_meets(area, box);
  });
}

bool ObstacleIndex::misses(const Box& box) const {
  return std::ranges::none_of(areas_,
                              [&](const Area& area) { return holds(area, box.min) || outline_meets(area, box); });
}

bool ObstacleIndex::swallows(const Shape& shape, Point position) const {
  std::vector<std::uint32_t> ids;
  for (std::size_t piece = 0; piece < shape.size() && ids.empty() && !areas_.empty(); ++piece) {
    add_areas_holding(middle_of(shape.piece(piece)) + position, ids);
  }
  return !ids.empty();
}

void ObstacleIndex::add_overlapping(std::span<const Point> convex, std::vector<std::uint32_t>& ids,
                                    std::size_t limit) const {
  thread_local std::vector<std::uint32_t> parts;
  parts_.query(elbowroom::bounds(convex), parts, limit);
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
