#include "place/footprint.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

namespace elbowroom {
namespace {

constexpr std::size_t few_corners = 64;

Point step_of(std::span<const Point> convex, std::size_t edge) {
  return convex[edge + 1 == convex.size() ? 0 : edge + 1] - convex[edge];
}

Point normal_of(std::span<const Point> convex, std::size_t edge) { return perpendicular(unit(step_of(convex, edge))); }

bool has_axis_across(std::span<const Slab> slabs, Point step) {
  const double rounding = 0x1p-53 * (std::abs(step.x) + std::abs(step.y));
  for (const Slab& slab : slabs) {
    if (std::abs(dot(slab.normal, step)) <= rounding) return true;
  }
  return false;
}

bool has_axis(std::span<const Slab> slabs, Point normal) { return has_axis_across(slabs, perpendicular(normal)); }

bool same_normals(std::span<const Slab> a, std::span<const Slab> b) {
  return std::ranges::equal(a, b, {}, &Slab::normal, &Slab::normal);
}

/// The positions at which a piece with the extent `ours` comes within `margin` of one with the extent `theirs`.
Slab difference(const Slab& theirs, const Slab& ours, double margin) {
  return {ours.normal, theirs.low - ours.high - margin, theirs.high - ours.low + margin};
}

Box difference(const Box& theirs, const Box& ours) { return {theirs.min - ours.max, theirs.max - ours.min}; }

/// Without an axis of its own, a sharp corner's margin would run out to a long spike.
std::optional<Point> axis_of_corner(Point before, Point after) {
  return dot(before, after) < -1e-6 ? std::optional(unit(perpendicular(before - after))) : std::nullopt;
}

void add_distinct_axes(std::span<const Point> piece, std::vector<Slab>& axes) {
  const std::size_t first = axes.size();
  const auto add = [&](Point normal) {
    if (!has_axis(std::span(axes).subspan(first), normal)) axes.push_back(extent_along(normal, piece));
  };
  Point before = normal_of(piece, piece.size() - 1);
  for (std::size_t edge = 0; edge < piece.size(); ++edge) {
    const Point normal = normal_of(piece, edge);
    add(normal);
    if (const std::optional<Point> axis = axis_of_corner(before, normal)) add(*axis);
    before = normal;
  }
}

/// In linear time, for which parallel edges each get an axis.
void add_all_axes(std::span<const Point> piece, std::vector<Slab>& axes) {
  Point before = normal_of(piece, piece.size() - 1);
  Calliper opposite(piece, before);
  for (std::size_t edge = 0; edge < piece.size(); ++edge) {
    const Point normal = normal_of(piece, edge);
    if (const std::optional<Point> axis = axis_of_corner(before, normal)) {
      axes.push_back(extent_along(*axis, piece));
      opposite = Calliper(piece, normal);
    }
    const Point end = piece[edge + 1 == piece.size() ? 0 : edge + 1];
    axes.push_back(extent_along(normal, std::array{piece[edge], end, opposite.turn_to(normal)}));
    before = normal;
  }
}

}  // namespace

Calliper::Calliper(std::span<const Point> convex, Point heading) : convex_(convex) {
  for (std::size_t i = 1; i < convex.size(); ++i) {
    if (dot(heading, convex[i] - convex[corner_]) > 0) corner_ = i;
  }
}

Point Calliper::turn_to(Point heading) {
  for (std::size_t steps = 1; steps < convex_.size() && dot(heading, step_of(convex_, corner_)) > 0; ++steps)
    corner_ = corner_ + 1 == convex_.size() ? 0 : corner_ + 1;
  return convex_[corner_];
}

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
    piece.size() <= few_corners ? add_distinct_axes(piece, axes_) : add_all_axes(piece, axes_);
    pieces_.push_back({elbowroom::bounds(piece), first, static_cast<std::uint32_t>(axes_.size()) - first});
    alike_ = alike_ && same_normals(shared_axes(), std::span(axes_).subspan(first));
  }
}

void Footprint::block(const Convex& obstacle, const Box& window, CollisionSpace& space) const {
  thread_local struct {
    std::vector<Point> corners;
    std::vector<Slab> extents;
    std::vector<Slab> own_extents;
    std::vector<Slab> sum;
  } scratch;
  auto& [corners, extents, own_extents, sum] = scratch;
  // 1.5 covers the square corners.
  const Box reach = elbowroom::bounds(obstacle.corners).shifted(obstacle.shift).grown(1.5 * obstacle.margin);
  const auto can_reach = [&](const Box& box) { return reach.intersects({box.min + window.min, box.max + window.max}); };
  if (!can_reach(bounds_)) return;

  corners.resize(obstacle.corners.size());
  std::ranges::transform(obstacle.corners, corners.begin(), [&](Point p) { return p + obstacle.shift; });
  extents.clear();
  const auto add_extent = [](Point normal) { scratch.extents.push_back(extent_along(normal, scratch.corners)); };
  if (corners.size() > 1) {
    for (std::size_t edge = 0; edge < (corners.size() == 2 ? 1 : corners.size()); ++edge) {
      const Point step = step_of(obstacle.corners, edge);
      if (!has_axis_across(extents, step) && !has_axis_across(shared_axes(), step))
        add_extent(perpendicular(unit(step)));
    }
  } else if (obstacle.margin > 0) {
    // The diagonals make a disc an octagon, which wastes less room than a square.
    const Point axis = axes_.front().normal;
    add_extent((axis + perpendicular(axis)) * (std::numbers::sqrt2 / 2));
    add_extent((axis - perpendicular(axis)) * (std::numbers::sqrt2 / 2));
  }

  bool measured = false;
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    const Piece& piece = pieces_[index];
    if (!can_reach(piece.bounds)) continue;
    const std::span<const Point> own = shape_->piece(index);
    const auto axes = std::span(axes_).subspan(piece.first_axis, piece.axis_count);
    own_extents.resize(axes.size());
    sum.resize(axes.size() + extents.size());
    for (std::size_t i = 0; i < axes.size(); ++i) {
      // Rows of text share their axes, along which the obstacle is then measured once.
      if (!alike_ || !measured) own_extents[i] = extent_along(axes[i].normal, corners);
      sum[i] = difference(own_extents[i], axes[i], obstacle.margin);
    }
    measured = true;
    for (std::size_t i = 0; i < extents.size(); ++i)
      sum[axes.size() + i] = difference(extents[i], extent_along(extents[i].normal, own), obstacle.margin);
    space.add(sum, difference(reach, piece.bounds));
  }
}

void Footprint::block(const Footprint& other, Point shift, double margin, const Box& window,
                      CollisionSpace& space) const {
  // Texts that run the same way have been measured along the same two axes already.
  const bool parallel = shared_axes().size() == 2 && same_normals(shared_axes(), other.shared_axes());
  for (std::size_t index = 0; index < other.pieces_.size(); ++index) {
    if (!parallel) {
      block({other.shape_->piece(index), shift, margin}, window, space);
      continue;
    }
    const Box reach = other.pieces_[index].bounds.shifted(shift).grown(1.5 * margin);
    const Slab along = other.axes_[2 * index].shifted(shift);
    const Slab across = other.axes_[2 * index + 1].shifted(shift);
    for (const Piece& piece : pieces_) {
      const Box box = difference(reach, piece.bounds);
      if (!box.intersects(window)) continue;
      const Slab* own = &axes_[piece.first_axis];
      space.add(std::array{difference(along, own[0], margin), difference(across, own[1], margin)}, box);
    }
  }
}

}  // namespace elbowroom
