#include "place/labels/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "place/footprint.hpp"

namespace elbowroom::labelling {

Outline::Outline(const Shape& shape) {
  const Point along = unit(shape.corners()[1] - shape.corners()[0]);
  extents_ = {extent_along(along, shape.corners()), extent_along(perpendicular(along), shape.corners())};
}

std::array<Slab, 4> Outline::with_diagonals() const {
  const auto& [x, y] = extents_;
  constexpr double half_root = std::numbers::sqrt2 / 2;
  return {x, y, Slab{(x.normal + y.normal) * half_root, (x.low + y.low) * half_root, (x.high + y.high) * half_root},
          Slab{(y.normal - x.normal) * half_root, (y.low - x.high) * half_root, (y.high - x.low) * half_root}};
}

Point Outline::centre() const {
  const auto middle = [](const Slab& extent) { return extent.normal * ((extent.low + extent.high) / 2); };
  return middle(extents_[0]) + middle(extents_[1]);
}

Point Outline::step_to(Point point) const {
  const auto beyond = [&](const Slab& extent) {
    const double at = dot(extent.normal, point);
    return extent.normal * (at - std::clamp(at, extent.low, extent.high));
  };
  return beyond(extents_[0]) + beyond(extents_[1]);
}

Slab Outline::within(Point point, double gap, Point normal) const {
  Slab slab{normal, dot(normal, point) - gap, dot(normal, point) + gap};
  for (const Slab& extent : extents_) {
    const double share = dot(normal, extent.normal);
    slab.low -= share * (share > 0 ? extent.high : extent.low);
    slab.high -= share * (share > 0 ? extent.low : extent.high);
  }
  return slab;
}

std::array<Slab, 4> Outline::within(Point point, double gap) const {
  std::array<Slab, 4> slabs = with_diagonals();
  std::ranges::transform(slabs, slabs.begin(), [&](const Slab& extent) {
    const double at = dot(extent.normal, point);
    return Slab{extent.normal, at - extent.high - gap, at - extent.low + gap};
  });
  return slabs;
}

void Outline::block(Point point, double gap, CollisionSpace& space) const {
  const auto& [x, y] = extents_;
  const auto half = [gap](const Slab& extent) {
    return Point{std::abs(extent.normal.x), std::abs(extent.normal.y)} * ((extent.high - extent.low) / 2 + gap);
  };
  const Point radii = half(x) + half(y);
  space.add(within(point, gap), Box{-radii, radii}.shifted(point - centre()));
}

std::array<Point, 8> Outline::ring_corners(Point point, double gap) const {
  const std::array<Slab, 4> slabs = within(point, gap);
  const Slab& x = slabs[0];
  const Slab& y = slabs[1];
  const double chamfer = gap * (2 - std::numbers::sqrt2);
  const auto corner = [&](double along, double across) { return x.normal * along + y.normal * across; };
  return {corner(x.low + chamfer, y.low),   corner(x.high - chamfer, y.low),  corner(x.high, y.low + chamfer),
          corner(x.high, y.high - chamfer), corner(x.high - chamfer, y.high), corner(x.low + chamfer, y.high),
          corner(x.low, y.high - chamfer),  corner(x.low, y.low + chamfer)};
}

void Outline::add_ring(Point point, double gap, std::vector<Track>& sides) const {
  const std::array<Point, 8> corners = ring_corners(point, gap);
  const double negligible = 1e-6 * height();
  Point headings[] = {extents_[0].normal, with_diagonals()[2].normal};
  for (std::size_t side = 0; side < corners.size(); ++side) {
    Point& heading = headings[side % 2];
    const double size = dot(corners[(side + 1) % corners.size()] - corners[side], heading);
    if (size > negligible) sides.push_back({corners[side], heading, {0, size}});
    heading = perpendicular(heading);
  }
}

Box Outline::ring_bounds(Point point, double gap) const { return bounds(ring_corners(point, gap)); }

}  // namespace elbowroom::labelling
