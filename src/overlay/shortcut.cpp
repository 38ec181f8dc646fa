#include "overlay/shortcut.hpp"

#include <algorithm>
#include <cmath>

#include "core/turn.hpp"

namespace elbowroom::overlay {
namespace {

/// Where the tangents from both ends meet, moved out by enough to make up for its rounding.
std::optional<Point> tangents_corner(std::span<const Point> stretch, const Ruler& ruler) {
  const Point from = stretch.front();
  const Point to = stretch.back();
  Point from_touch = to;
  Point to_touch = from;
  for (const Point point : stretch.subspan(1, stretch.size() - 2)) {
    if (turn(from, to, point) >= 0) continue;
    if (turn(from, from_touch, point) < 0) from_touch = point;
    if (turn(to, to_touch, point) > 0) to_touch = point;
  }
  const Point chord = ruler.step(from, to);
  const Point out = ruler.step(from, from_touch);
  const Point back = ruler.step(to, to_touch);
  const Point corner = ruler.moved(from, out * (cross(chord, back) / cross(out, back)));
  for (const double steps : {0, 4, 64}) {
    const Point moved = corner - perpendicular(unit(chord)) * (steps * 0x1p-52 * magnitude(bounds(Segment{from, to})));
    if (!std::isfinite(moved.x) || !std::isfinite(moved.y) || turn(from, to, moved) >= 0) break;
    const auto is_left = [&](Point point) { return turn(from, moved, point) >= 0 && turn(moved, to, point) >= 0; };
    if (std::ranges::all_of(stretch, is_left)) return moved;
  }
  return std::nullopt;
}

}  // namespace

Ruler::Ruler(const Box& all) : scale_(std::ldexp(1.0, -std::clamp(std::ilogb(magnitude(all)), -1000, 1000))) {}

double Ruler::squared_gap(const Segment& segment, Point point) const {
  return farthest(segment, {&point, 1}).squared_gap;
}

std::optional<std::size_t> rightmost(std::span<const Point> stretch, const Ruler& ruler) {
  const Point chord = ruler.step(stretch.front(), stretch.back());
  std::optional<std::size_t> found;
  double least = infinity;
  for (std::size_t i = 1; i + 1 < stretch.size(); ++i) {
    const double side = cross(chord, ruler.step(stretch.front(), stretch[i]));
    if (side < least && turn(stretch.front(), stretch.back(), stretch[i]) < 0) {
      least = side;
      found = i;
    }
  }
  return found;
}

std::optional<Point> covering_corner(std::span<const Point> stretch, double tolerance, const Ruler& ruler) {
  const std::optional<Point> corner = tangents_corner(stretch, ruler);
  if (!corner) return std::nullopt;
  // The stretch is parted where it is nearest the corner, and each part is held against its own edge.
  std::size_t after = 0;
  double least = infinity;
  for (std::size_t i = 1; i < stretch.size(); ++i) {
    if (const double gap = ruler.squared_gap({stretch[i - 1], stretch[i]}, *corner); gap < least) {
      least = gap;
      after = i;
    }
  }
  const double worst = std::max({least, ruler.farthest({stretch.front(), *corner}, stretch.first(after)).squared_gap,
                                 ruler.farthest({*corner, stretch.back()}, stretch.subspan(after)).squared_gap});
  return worst <= ruler.squared(tolerance) ? corner : std::nullopt;
}

bool sweeps_over(std::span<const Point> stretch, Point corner, Point point) {
  int winding = 0;
  bool touched = false;
  const auto pass = [&](Point from, Point to) {
    if (std::min(from.y, to.y) > point.y || std::max(from.y, to.y) < point.y) return;
    const int side = turn(from, to, point);
    touched = touched || (side == 0 && bounds(Segment{from, to}).contains(point));
    if (side == static_cast<int>(to.y > point.y) - static_cast<int>(from.y > point.y)) winding += side;
  };
  for (std::size_t i = 1; i < stretch.size(); ++i) pass(stretch[i - 1], stretch[i]);
  pass(stretch.back(), corner);
  pass(corner, stretch.front());
  return touched || winding != 0;
}

}  // namespace elbowroom::overlay
