#include "place/footprint.hpp"

#include <algorithm>
#include <cmath>

namespace elbowroom {
namespace {

bool parallel(Point a, Point b) { return std::abs(cross(a, b)) <= 0x1p-52; }

Point normal_of(std::span<const Point> convex, std::size_t edge) {
  return perpendicular(unit(convex[edge + 1 == convex.size() ? 0 : edge + 1] - convex[edge]));
}

bool has_axis(std::span<const Slab> slabs, Point normal) {
  return std::any_of(slabs.begin(), slabs.end(), [&](const Slab& slab) { return parallel(slab.normal, normal); });
}

}  // namespace

Slab extent_along(Point normal, std::span<const Point> points) {
  Slab extent{normal, infinity, -infinity};
  for (const Point p : points) {
    extent.low = std::min(extent.low, dot(normal, p));
    extent.high = std::max(extent.high, dot(normal, p));
  }
  return extent;
}

Point middle_of(std::span<const Point> convex) {
  Point sum;
  for (const Point p : convex) sum = sum + (p - convex[0]);
  return convex[0] + sum / static_cast<double>(convex.size());
}

Point nearest_on(const Shape& shape, Point point) {
  Point nearest = shape.corners().front();
  for (std::size_t piece = 0; piece < shape.size(); ++piece) {
    Point from = shape.piece(piece).back();
    for (const Point to : shape.piece(piece)) {
      const Point foot = closest_point({from, to}, point);
      if (dot(foot - point, foot - point) < dot(nearest - point, nearest - point)) nearest = foot;
      from = to;
    }
  }
  return nearest;
}

Footprint::Footprint(const Shape& shape) : shape_(&shape), bounds_(elbowroom::bounds(shape.corners())) {
  pieces_.reserve(shape.size());
  axes_.reserve(2 * shape.size());
  for (std::size_t index = 0; index < shape.size(); ++index) {
    const std::span<const Point> piece = shape.piece(index);
    const auto first = static_cast<std::uint32_t>(axes_.size());
    const auto add_axis = [&](Point normal) {
      if (!has_axis(std::span(axes_).subspan(first), normal)) axes_.push_back(extent_along(normal, piece));
    };
    Point before = normal_of(piece, piece.size() - 1);
    for (std::size_t edge = 0; edge < piece.size(); ++edge) {
      const Point normal = normal_of(piece, edge);
      add_axis(normal);
      // Without an axis of its own, a sharp corner's margin would run out to a long spike.
      if (dot(before, normal) < -1e-6) add_axis(unit(perpendicular(before - normal)));
      before = normal;
    }
    pieces_.push_back({elbowroom::bounds(piece), first, static_cast<std::uint32_t>(axes_.size()) - first});
  }
}

void Footprint::block(const Convex& obstacle, const Box& window, CollisionSpace& space) const {
  thread_local struct {
    std::vector<Point> corners;
    std::vector<Slab> extents;
    std::vector<Slab> sum;
  } scratch;
  auto& [corners, extents, sum] = scratch;
  corners.clear();
  for (const Point p : obstacle.corners) corners.push_back(p + obstacle.shift);
  const Box reach = elbowroom::bounds(corners).grown(1.5 * obstacle.margin);  // 1.5 covers the square corners
  const auto can_reach = [&](const Box& box) { return reach.intersects({box.min + window.min, box.max + window.max}); };
  if (!can_reach(bounds_)) return;

  extents.clear();
  const auto add_extent = [&extents = extents, &corners = corners](Point normal) {
    if (!has_axis(extents, normal)) extents.push_back(extent_along(normal, corners));
  };
  if (corners.size() > 1) {
    for (std::size_t edge = 0; edge < (corners.size() == 2 ? 1 : corners.size()); ++edge) {
      add_extent(normal_of(obstacle.corners, edge));
    }
  } else if (obstacle.margin > 0) {
    // The diagonals make a disc an octagon, which wastes less room than a square.
    const Point axis = axes_.front().normal;
    add_extent(unit(axis + perpendicular(axis)));
    add_extent(unit(axis - perpendicular(axis)));
  }

  const auto difference = [&](const Slab& theirs, const Slab& ours) {
    return Slab{ours.normal, theirs.low - ours.high - obstacle.margin, theirs.high - ours.low + obstacle.margin};
  };
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    const Piece& piece = pieces_[index];
    if (!can_reach(piece.bounds)) continue;
    const auto axes = std::span(axes_).subspan(piece.first_axis, piece.axis_count);
    sum.clear();
    for (const Slab& axis : axes) sum.push_back(difference(extent_along(axis.normal, corners), axis));
    for (const Slab& extent : extents) {
      if (!has_axis(axes, extent.normal))
        sum.push_back(difference(extent, extent_along(extent.normal, shape_->piece(index))));
    }
    space.add(sum);
  }
}

}  // namespace elbowroom
