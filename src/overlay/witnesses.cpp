#include "overlay/witnesses.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/turn.hpp"
#include "elbowroom/locator.hpp"
#include "polygon/locate/crossings.hpp"

namespace elbowroom::overlay {
namespace {

constexpr std::size_t small_ring = 24;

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

bool belongs(std::size_t vertex, const Region& region) {
  const std::span<const Point> points = region.points();
  const std::uint32_t ring = position_among(region.ring_ends(), vertex);
  const std::size_t neighbour = vertex + 1 == region.ring_ends()[ring] ? vertex - 1 : vertex + 1;
  return is_lone({points[vertex], points[neighbour]}, ring, region) ||
         locate(region, points[vertex]) != Location::outside;
}

/// The count of its points if there is none from `start` on.
std::size_t first_vertex(const Region& region, const auto& is_wanted, std::size_t start = 0) {
  const std::span<const Point> rest = region.points().subspan(start);
  return start + static_cast<std::size_t>(std::ranges::find_if(rest, is_wanted) - rest.begin());
}

/// Whether `ring` reaches its extreme `value` along `axis` just once, and clearly turns there. No other edge comes near
/// such a corner, so the ring fills it, valid or not.
bool has_lone_corner(std::span<const Point> ring, double Point::*axis, double value) {
  // One sum has the count in its low half, and the position in its high half.
  std::uint64_t tally = 0;
  std::uint64_t entry = 1;
  for (const Point& vertex : ring) {
    tally += entry * static_cast<std::uint64_t>(!std::islessgreater(vertex.*axis, value));
    entry += std::uint64_t{1} << 32;
  }
  if (static_cast<std::uint32_t>(tally) != 1) return false;
  const auto at = static_cast<std::size_t>(tally >> 32);
  const Point before = ring[(at == 0 ? ring.size() : at) - 1] - ring[at];
  const Point after = ring[at + 1 == ring.size() ? 0 : at + 1] - ring[at];
  return std::abs(cross(before, after)) > sure_above(before, after);
}

}  // namespace

bool is_solid(const Edge& edge, const Operand& shape) {
  return edge.ring == none || is_lone(edge.segment, edge.ring, shape.region);
}

/// Tries one vertex of `a`: of a few from where it enters the box of `b`, the nearest to the middle of that box.
bool seen_in(const Region& a, const Region& b, bool border_counts) {
  constexpr std::size_t few = 16;
  constexpr std::size_t worth_a_scan = 64;
  const Box box = b.bounds();
  const std::span<const Point> points = a.points();
  const std::size_t far_edges = points.size() > worth_a_scan ? scan_edges(points, 0, box).first : 0;
  const std::size_t first = points.size() <= few
                                ? 0
                                : first_vertex(
                                      a, [&](Point vertex) { return box.contains(vertex); }, far_edges);
  if (first == points.size()) return false;
  const Point middle = box.centre();
  std::size_t nearest = first;
  double least = infinity;
  for (std::size_t i = first; i < std::min(first + few, points.size()); ++i) {
    const double square = dot(points[i] - middle, points[i] - middle);
    nearest += (i - nearest) * static_cast<std::size_t>(square < least);  // a branch here could not be guessed
    least = std::min(least, square);
  }
  if (b.ring_count() != 1)
    return locate(b, points[nearest]) >= (border_counts ? Location::boundary : Location::inside) && belongs(nearest, a);
  const locating::Crossings crossings = locating::crossings_of(b.points().data(), b.vertex_count(), points[nearest]);
  if (!crossings.touched) return crossings.winding != 0 && belongs(nearest, a);
  // Neighbours on a map share their vertices.
  const std::size_t shared = first_vertex(b, [&](Point vertex) { return vertex == points[nearest]; });
  return border_counts && shared < b.points().size() && belongs(shared, b) && belongs(nearest, a);
}

bool seen_beyond(const Region& region, const Box& box) {
  const Box& own = region.bounds();
  const std::array extremes{own.min.x, own.min.y, own.max.x, own.max.y};
  constexpr std::array axes{&Point::x, &Point::y};
  // A bit for each extreme that is beyond the box, since branches on these could not be guessed.
  const auto bit = [](bool set, int place) { return static_cast<unsigned>(set) << place; };
  unsigned sides = bit(own.min.x < box.min.x, 0) | bit(own.min.y < box.min.y, 1) | bit(own.max.x > box.max.x, 2) |
                   bit(own.max.y > box.max.y, 3);
  if (sides == 0) return false;
  for (; sides != 0 && region.ring_count() == 1 && region.vertex_count() <= small_ring; sides &= sides - 1) {
    const auto side = static_cast<std::size_t>(std::countr_zero(sides));
    if (has_lone_corner(region.points().first(region.vertex_count()), axes[side % 2], extremes[side])) return true;
  }
  return belongs(first_vertex(region, [&](Point point) { return !box.contains(point); }), region);
}

}  // namespace elbowroom::overlay
