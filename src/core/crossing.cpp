#include "core/crossing.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/rounding.hpp"

namespace elbowroom {
namespace {

double extent(const Segment& s) { return std::max(std::abs(s.to.x - s.from.x), std::abs(s.to.y - s.from.y)); }

/// By value: given references to temporaries, g++ 12.2's -fipa-modref drops some of the stores that fill them.
Point point_on(Segment shorter, Segment longer) {
  const double from_side = std::abs(precise_cross(longer.from, longer.to, shorter.from));
  const double to_side = std::abs(precise_cross(longer.from, longer.to, shorter.to));
  if (from_side + to_side == 0) return shorter.at(0.5);
  // The error grows with the step, so it is taken from the nearer end. Dividing last keeps whole numbers exact.
  const Point ends[] = {shorter.from, shorter.to};
  const auto nearer = static_cast<std::size_t>(to_side < from_side);
  return ends[nearer] + (ends[1 - nearer] - ends[nearer]) * std::min(from_side, to_side) / (from_side + to_side);
}

Segment ascending(const Segment& segment) {
  const Point ends[] = {segment.from, segment.to};
  const auto first = static_cast<std::size_t>(segment.to < segment.from);
  return {ends[first], ends[1 - first]};
}

}  // namespace

double precise_cross(Point a, Point b, Point c) {
  const Split left = precise_product(exact_sum(b.x, -a.x), exact_sum(c.y, -a.y));
  const Split right = precise_product(exact_sum(b.y, -a.y), exact_sum(c.x, -a.x));
  return (left.value - right.value) + (left.error - right.error);
}

Point crossing_point(Segment a, Segment b) {
  const double a_extent = extent(a);
  const double b_extent = extent(b);
  // Choices are made by indexing, since branches on them would be mispredicted half of the time.
  const Segment both[] = {ascending(a), ascending(b)};
  const bool b_is_shorter = a_extent != b_extent ? b_extent < a_extent : both[1].from < both[0].from;
  a = both[b_is_shorter ? 1 : 0];
  b = both[b_is_shorter ? 0 : 1];

  const Box a_box = bounds(a);
  const Box b_box = bounds(b);
  const double size = std::max(magnitude(a_box), magnitude(b_box));
  Point point;
  if (size > 0x1p-200 && size < 0x1p200) [[likely]] {
    point = point_on(a, b);
  } else {
    // A product of three lengths would leave the range of doubles.
    const double scale = std::ldexp(1.0, std::clamp(200 - std::ilogb(size), -1000, 1000));
    point = point_on({a.from * scale, a.to * scale}, {b.from * scale, b.to * scale}) / scale;
  }
  return {std::clamp(point.x, std::max(a_box.min.x, b_box.min.x), std::min(a_box.max.x, b_box.max.x)) + 0.0,
          std::clamp(point.y, std::max(a_box.min.y, b_box.min.y), std::min(a_box.max.y, b_box.max.y)) + 0.0};
}

}  // namespace elbowroom
