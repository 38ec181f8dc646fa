// The circle is grown to take in the furthest point, until that is in it (Elzinga and Hearn, "Geometrical Solutions for
// Some Minimax Location Problems"). Each step is decided exactly and makes it larger, so it ends, mostly after a few.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/circle_side.hpp"
#include "core/convex.hpp"
#include "elbowroom/circles.hpp"
#include "polygon/checked_circle.hpp"
#include "polygon/circumcentre.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "polygon/enclosing_circle.cpp"
#include <hwy/foreach_target.h>

#include "index/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

/// The first of the points with the greatest rounded square of a distance. Null if the squares are out of range.
const Point* find_furthest(std::span<const Point> points, Point centre) {
  const Doubles d;
  const std::size_t width = hn::Lanes(d);
  Lanes most = hn::Zero(d);
  Lanes best = hn::Zero(d);
  Lanes sum = hn::Zero(d);  // shows a NaN, which a comparison passes over
  for (std::size_t done = 0; done < points.size(); done += width) {
    const std::size_t first = std::min(done, points.size() - width);
    Lanes x, y;
    hn::LoadInterleaved2(d, &points[first].x, x, y);
    const Lanes square = square_of(hn::Sub(x, hn::Set(d, centre.x)), hn::Sub(y, hn::Set(d, centre.y)));
    best = hn::IfThenElse(hn::Gt(square, most), hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<double>(first))), best);
    most = hn::Max(most, square);
    sum = hn::Add(sum, square);
  }
  const Lanes top = hn::MaxOfLanes(d, most);
  if (!hn::AllTrue(d, hn::Ge(sum, hn::Zero(d))) || !is_moderate(hn::GetLane(top))) return nullptr;
  const Lanes first = hn::MinOfLanes(d, hn::IfThenElse(hn::Eq(most, top), best, hn::Set(d, infinity)));
  return &points[static_cast<std::size_t>(hn::GetLane(first))];
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {
namespace {

HWY_EXPORT(find_furthest);

/// The circle that has two points as a diameter, or passes through three.
struct Support {
  Point a;
  Point b;
  std::optional<Point> c;

  [[nodiscard]] bool holds(Point point) const {
    if (point == a || point == b || point == c) return true;  // which the filters below could not tell
    if (c) return circle_side(a, b, *c, point) * turn(a, b, *c) >= 0;
    return cross_sign(point, a, perpendicular(point), perpendicular(b)) <= 0;
  }
  [[nodiscard]] Point centre() const {
    if (c) return a + step_to_centre(a, b, *c);
    return a == b ? a : a * 0.5 + b * 0.5;
  }
};

Point furthest_from(Point centre, std::span<const Point> points) {
  const Point* found = points.size() < 8 ? nullptr : HWY_DYNAMIC_DISPATCH(find_furthest)(points, centre);
  if (found != nullptr) return *found;
  require_finite(points, "a point");
  const auto furthest_at = [&](double scale) {
    return std::ranges::max(points, {}, [&](Point point) { return distance(centre * scale, point * scale); });
  };
  const Point furthest = furthest_at(1);
  return distance(centre, furthest) < infinity ? furthest : furthest_at(0.25);
}

/// The smallest circle round a support and a point outside it, by Welzl's method.
Support grown(const Support& old, Point outside) {
  const std::array points{old.a, old.b, old.c.value_or(old.a)};
  Support support{outside, points[0]};
  for (std::size_t i = 1; i < (old.c ? 3U : 2U); ++i) {
    if (support.holds(points[i])) continue;
    support = {outside, points[i]};
    for (std::size_t k = 0; k < i; ++k) {
      if (!support.holds(points[k])) support.c = points[k];
    }
  }
  return support;
}

/// Grows `support` until it holds the point that is furthest from its centre, and returns that point.
Point enclose(std::span<const Point> points, Support& support) {
  // The furthest points of many parts say more than the furthest of all, and cost no more to find.
  constexpr std::size_t parts = 128;
  std::vector<Point> extremes(points.size() > 32 * parts ? parts : 0);
  while (true) {
    const Point centre = support.centre();
    std::span<const Point> rivals = points;
    if (!extremes.empty()) {
      for (std::size_t part = 0; part < parts; ++part) {
        const std::size_t size = points.size() / parts + 1;
        extremes[part] = furthest_from(centre, points.subspan(std::min(part * size, points.size() - size), size));
      }
      rivals = extremes;
    }
    const Point furthest = furthest_from(centre, rivals);
    if (support.holds(furthest)) return furthest;
    support = grown(support, furthest);
    if (!extremes.empty()) enclose(rivals, support);
  }
}

}  // namespace

std::optional<Circle> enclosing_circle(std::span<const Point> points) {
  if (points.empty()) return std::nullopt;
  require_finite(points.first(1), "a point");
  Support support{points[0], points[0]};
  const Point furthest = enclose(points, support);
  return checked_circle(support.centre(), distance(support.centre(), furthest));
}

}  // namespace elbowroom
#endif
