#include "overlay/witnesses.hpp"

#include <algorithm>
#include <cmath>

#include "core/turn.hpp"
#include "elbowroom/locator.hpp"
#include "polygon/locate/runs.hpp"

namespace elbowroom::overlay {
namespace {

std::uint32_t position_among(std::span<const std::uint32_t> ends, std::size_t member) {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(ends, member) - ends.begin());
}

/// Whether `ring` is a shell, and none of its holes reaches the heights of `box`.
bool is_clear_of_holes(const Box& box, std::uint32_t ring, const Region& region) {
  if (region.ring_count() == region.polygon_count()) return true;
  const auto [shell, end] = region.rings_of(position_among(region.polygon_ends(), ring));
  if (ring != shell) return false;
  const std::span<const Point> holes =
      region.points().first(region.ring_ends()[end - 1]).subspan(region.ring_ends()[shell]);
  return holes.empty() || scan_edges(holes, 0, {{-infinity, box.min.y}, {infinity, box.max.y}}).bits == 0;
}

/// Whether no hole or other edge could cancel `edge`, so that its polygon fills one side of it.
bool is_lone(const Segment& edge, std::uint32_t ring, const Region& region) {
  if (!is_clear_of_holes(bounds(edge), ring, region)) return false;
  const std::span<const Point> points = region.closed_ring(ring);
  const Point along = edge.to - edge.from;
  const auto is_off_line = [&](Point point) {
    return std::abs(cross(along, point - edge.from)) > sure_above(along, point - edge.from);
  };
  int alongside = 0;
  for_each_edge_meeting(points, bounds(edge), [&](std::uint32_t at) {
    if (static_cast<int>(is_off_line(points[at])) + static_cast<int>(is_off_line(points[at + 1])) != 0) return;
    const auto [low, high] = std::minmax(edge.from, edge.to);
    const auto [other_low, other_high] = std::minmax(points[at], points[at + 1]);
    alongside += static_cast<int>(std::max(low, other_low) < std::min(high, other_high));
  });
  return alongside == 1;
}

/// The count of its points if there is none from `start` on.
std::size_t first_vertex(const Region& region, const auto& is_wanted, std::size_t start = 0) {
  const std::span<const Point> rest = region.points().subspan(start);
  return start + static_cast<std::size_t>(std::ranges::find_if(rest, is_wanted) - rest.begin());
}

}  // namespace

bool is_solid(const Edge& edge, const Operand& shape) {
  return edge.ring == none || is_lone(edge.segment, edge.ring, shape.region);
}

bool belongs(std::size_t vertex, const Region& region) {
  const std::span<const Point> points = region.points();
  const std::uint32_t ring = position_among(region.ring_ends(), vertex);
  const std::size_t neighbour = vertex + 1 == region.ring_ends()[ring] ? vertex - 1 : vertex + 1;
  return is_lone({points[vertex], points[neighbour]}, ring, region) ||
         locate(region, points[vertex]) != Location::outside;
}

/// Tries one vertex of `a`: of a few from where it enters the box of `b`, the nearest to the middle of that box.
bool seen_in(const Region& a, const Region& b, bool border_counts) {
  constexpr std::size_t few = 16;
  constexpr std::size_t worth_a_scan = 64;
  const Box box = b.bounds();
  const std::span<const Point> points = a.points();
  const std::size_t far_edges = points.size() > worth_a_scan ? scan_edges(points, 0, box).first : 0;
  const std::size_t first = points.size() <= few ? 0
                                                 : first_vertex(
                                                       a, [&](Point point) { return box.contains(point); }, far_edges);
  if (first == points.size()) return false;
  const Point middle = box.centre();
  std::size_t nearest = first;
  double least = infinity;
  for (std::size_t i = first; i < std::min(first + few, points.size()); ++i) {
    const double square = dot(points[i] - middle, points[i] - middle);
    nearest += (i - nearest) * static_cast<std::size_t>(square < least);  // a branch here could not be guessed
    least = std::min(least, square);
  }
  const Point vertex = points[nearest];
  const Location location = b.ring_count() == 1 ? locating::locate_in_only_ring(b, vertex) : locate(b, vertex);
  return location >= (border_counts ? Location::boundary : Location::inside) && belongs(nearest, a);
}

bool seen_beyond(const Region& region, const Box& box) {
  if (region.empty() || box.contains(region.bounds())) return false;
  return belongs(first_vertex(region, [&](Point point) { return !box.contains(point); }), region);
}

}  // namespace elbowroom::overlay
