#include "polygon/first_edge.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "polygon/first_edge.cpp"
#include <hwy/foreach_target.h>

#include "index/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

/// Each edge that the ray may meet has a range of how far along it that happens. Each lane keeps its lowest range, and
/// where its next lowest starts.
class Ranges {
 public:
  /// `error` bounds that of a vertex's place along and across the ray, with room to spare.
  HWY_INLINE Ranges(const Ray& ray, double error, std::size_t edges) : ray_(ray), error_(error), skips_(edges > 64) {}

  /// The edge from `starts[i]` has the number `first + i`. Only those in the lanes that are `wanted` count.
  HWY_INLINE void add(const Point* starts, double first, hn::Mask<Doubles> wanted) {
    const Doubles d;
    Lanes from_along, from_across, to_along, to_across;
    place(starts, from_along, from_across);
    place(starts + 1, to_along, to_across);
    const Lanes error = hn::Set(d, error_);
    const Lanes straddle = hn::Min(hn::Max(from_across, to_across), hn::Neg(hn::Min(from_across, to_across)));
    const auto near = hn::And(wanted, hn::Ge(straddle, hn::Neg(error)));
    if (skips_ && hn::AllFalse(d, near)) return;

    const auto crosses = hn::Gt(straddle, error);
    const Lanes slope = hn::Div(hn::Sub(to_along, from_along), hn::Sub(from_across, to_across));
    const Lanes middle = hn::Add(from_along, hn::Mul(from_across, slope));
    const Lanes slack = hn::Add(error, hn::Mul(error, hn::Abs(slope)));
    const Lanes low = hn::IfThenElse(crosses, hn::Sub(middle, slack), hn::Sub(hn::Min(from_along, to_along), error));
    const Lanes high = hn::IfThenElse(crosses, hn::Add(middle, slack), hn::Add(hn::Max(from_along, to_along), error));

    const Lanes never = hn::Set(d, infinity);
    const Lanes start = hn::IfThenElse(hn::And(near, hn::Ge(high, hn::Zero(d))), low, never);
    const auto is_lowest = hn::Lt(start, *low_);
    next_low_.lower_to(hn::Max(start, *low_));
    low_.lower_to(start);
    high_.set(hn::IfThenElse(is_lowest, hn::IfThenElse(crosses, high, never), *high_));
    number_.set(hn::IfThenElse(is_lowest, hn::Add(hn::Iota(d, 0), hn::Set(d, first)), *number_));
  }

  [[nodiscard]] HWY_INLINE FirstEdge first_of(const Point* points) const {
    const Doubles d;
    const Lanes least = hn::MinOfLanes(d, *low_);
    if (hn::GetLane(least) == infinity) return {true, nullptr};
    const auto is_least = hn::Eq(*low_, least);
    const Lanes high = hn::MaxOfLanes(d, hn::IfThenElseZero(is_least, *high_));
    const bool is_alone = hn::CountTrue(d, hn::Le(*low_, high)) == 1 && hn::AllTrue(d, hn::Gt(*next_low_, high));
    const double number = hn::GetLane(hn::MaxOfLanes(d, hn::IfThenElseZero(is_least, *number_)));
    return {is_alone && hn::GetLane(least) > 0, points + static_cast<std::uint32_t>(number)};
  }

 private:
  HWY_INLINE void place(const Point* points, Lanes& along, Lanes& across) const {
    const Doubles d;
    Lanes x, y;
    hn::LoadInterleaved2(d, &points->x, x, y);
    x = hn::Sub(x, hn::Set(d, ray_.origin.x));
    y = hn::Sub(y, hn::Set(d, ray_.origin.y));
    along = hn::Add(hn::Mul(x, hn::Set(d, ray_.heading.x)), hn::Mul(y, hn::Set(d, ray_.heading.y)));
    across = hn::Sub(hn::Mul(y, hn::Set(d, ray_.heading.x)), hn::Mul(x, hn::Set(d, ray_.heading.y)));
  }

  Kept low_{infinity};
  Kept high_{infinity};
  Kept number_{0};
  Kept next_low_{infinity};
  Ray ray_;
  double error_;
  /// Along a long path most groups of edges are far from the ray. In a short one a branch on that could not be guessed.
  bool skips_;
};

}  // namespace

FirstEdge find_first_edge(const Ray& ray, double error, std::span<const Point> points,
                          std::span<const std::uint32_t> ends) {
  const Doubles d;
  const std::size_t width = hn::Lanes(d);
  Ranges ranges(ray, error, points.size());
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    if (end - begin == 1) return {};
    for (std::size_t edge = begin; edge + 1 < end; edge += width) {
      // The last group of all steps back to end at the last point.
      const std::size_t first = std::min(edge, points.size() - 1 - width);
      const auto wanted = hn::AndNot(hn::FirstN(d, edge - first), hn::FirstN(d, std::min(end - 1 - first, width)));
      ranges.add(&points[first], static_cast<std::uint32_t>(first), wanted);
    }
    begin = end;
  }
  return ranges.first_of(points.data());
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(find_first_edge);

FirstEdge first_edge(const Ray& ray, const Box& box, std::span<const Point> points,
                     std::span<const std::uint32_t> ends) {
  // No place is further than twice this, and each is off by three roundings of that at most.
  const double size = magnitude(box.shifted(-ray.origin)) * (std::abs(ray.heading.x) + std::abs(ray.heading.y));
  if (!(size > 0x1p-400 && size < 0x1p400)) return {};
  if (points.size() > 8) return HWY_DYNAMIC_DISPATCH(find_first_edge)(ray, size * 0x1p-46, points, ends);
  std::array<Point, 9> padded;
  std::ranges::copy(points, padded.begin());
  const FirstEdge found = HWY_DYNAMIC_DISPATCH(find_first_edge)(ray, size * 0x1p-46, padded, ends);
  return {found.is_sure, found.start == nullptr ? nullptr : &points[found.start - padded.data()]};
}

}  // namespace elbowroom
#endif
