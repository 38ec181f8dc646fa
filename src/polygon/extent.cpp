// Next to a side of its box, a ring has only the edges that touch that side. If it fills nothing there, they cancel:
// each has another in the same line that runs the other way. So it does fill something if the steepest of them that
// runs one way along the side is clearly steeper than the steepest that runs the other way.
#include "polygon/extent.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "polygon/extent.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

// Vectors hold x and y by turns. Where they have one lane, `axis` says which.
using Pair = hn::CappedTag<double, 2>;
/// Only vectors of a known length can be folded.
using Wide = hn::CappedTag<double, HWY_HAVE_SCALABLE ? 2 : 8>;

HWY_INLINE bool fills_wide(std::span<const Point> points) { return hn::MaxLanes(Wide()) > 2 && points.size() > 4; }

template <class Tag>
HWY_INLINE hn::Vec<Pair> greatest(Tag /*d*/, hn::Vec<Tag> values) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(Tag()) > 2) {
    const hn::Half<Tag> half;
    return greatest(half, hn::Max(hn::LowerHalf(half, values), hn::UpperHalf(half, values)));
  } else
#endif
    return values;
}

/// Returns whether all coordinates are finite.
template <class Tag>
HWY_INLINE bool find_box(Tag d, std::span<const Point> points, std::size_t axis, Box& box) {
  const double* const coordinates = &points[0].x + axis;
  const std::size_t step = std::max<std::size_t>(hn::Lanes(d), 2);
  const std::size_t last = 2 * points.size() - step;
  auto low = hn::LoadU(d, coordinates + last);
  auto high = low;
  auto spoilt = hn::Sub(low, low);  // by an infinity or a NaN
  std::size_t at = 0;
  // Four vectors a round, since each round must wait for the one before.
  for (; at + 3 * step < last; at += 4 * step) {
    const auto p = hn::LoadU(d, coordinates + at), q = hn::LoadU(d, coordinates + at + step);
    const auto r = hn::LoadU(d, coordinates + at + 2 * step), s = hn::LoadU(d, coordinates + at + 3 * step);
    low = hn::Min(low, hn::Min(hn::Min(p, q), hn::Min(r, s)));
    high = hn::Max(high, hn::Max(hn::Max(p, q), hn::Max(r, s)));
    // This is a zero just if all four are finite.
    spoilt = hn::Or(spoilt, hn::Mul(hn::Mul(hn::Mul(hn::Sub(p, p), q), r), s));
  }
  for (; at < last; at += step) {
    const auto values = hn::LoadU(d, coordinates + at);
    low = hn::Min(low, values);
    high = hn::Max(high, values);
    spoilt = hn::Or(spoilt, hn::Sub(values, values));
  }
  // Which of two zeros wins depends on the lanes. These sums make both positive.
  hn::StoreU(hn::Sub(hn::Zero(Pair()), greatest(d, hn::Neg(low))), Pair(), &box.min.x + axis);
  hn::StoreU(hn::Add(hn::Zero(Pair()), greatest(d, high)), Pair(), &box.max.x + axis);
  return hn::AllTrue(d, hn::Eq(spoilt, hn::Zero(d)));
}

/// Raises `steepest` by the edges from `from` to `to`: forwards and backwards along the low sides of `box`, and then
/// along the high ones. `seldom` says that few edges touch a side.
template <class Tag, class Vector = hn::Vec<Tag>>
HWY_INLINE void add_slopes(Tag d, const Point* from, const Point* to, std::size_t axis, const Box& box, bool seldom,
                           Vector& low_forwards, Vector& low_backwards, Vector& high_forwards, Vector& high_backwards) {
  const Vector start = hn::LoadU(d, &from->x + axis);
  const Vector end = hn::LoadU(d, &to->x + axis);
  const auto at_low = hn::Eq(hn::Min(start, end), hn::LoadDup128(d, &box.min.x + axis));
  const auto at_high = hn::Eq(hn::Max(start, end), hn::LoadDup128(d, &box.max.x + axis));
  if (seldom && hn::AllFalse(d, hn::Or(at_low, at_high))) return;
  const Vector across = hn::Sub(end, start);
#if HWY_TARGET == HWY_SCALAR
  const Vector along = hn::Set(d, axis == 0 ? to->y - from->y : to->x - from->x);
#else
  const Vector along = hn::Reverse2(d, across);
#endif
  const Vector slope = hn::IfThenZeroElse(hn::Eq(along, hn::Zero(d)), hn::Div(along, hn::Abs(across)));
  low_forwards = hn::IfThenElse(at_low, hn::Max(low_forwards, slope), low_forwards);
  low_backwards = hn::IfThenElse(at_low, hn::Max(low_backwards, hn::Neg(slope)), low_backwards);
  high_forwards = hn::IfThenElse(at_high, hn::Max(high_forwards, slope), high_forwards);
  high_backwards = hn::IfThenElse(at_high, hn::Max(high_backwards, hn::Neg(slope)), high_backwards);
}

/// A bit for each lane where two slopes differ by more than their roundings.
HWY_INLINE unsigned clearly_differ(hn::Vec<Pair> a, hn::Vec<Pair> b) {
  const Pair d;
  const auto margin = hn::Add(hn::Mul(hn::Min(a, b), hn::Set(d, 1 + 0x1p-40)), hn::Set(d, 0x1p-1000));
  std::uint8_t bits[8];
  hn::StoreMaskBits(d, hn::Gt(hn::Max(a, b), margin), bits);
  return bits[0];
}

/// Stretches of a ring, each of `length` edges, with a bit for each that is worth a look.
struct Parts {
  std::size_t length;
  std::uint32_t wanted;
};

template <class Tag>
HWY_INLINE unsigned find_filled_sides(Tag d, std::span<const Point> ring, std::size_t axis, const Box& box,
                                      Parts parts) {
  const std::size_t step = (hn::Lanes(d) + 1) / 2;
  const bool seldom = ring.size() > 8 * step;
  auto low_forwards = hn::Zero(d), low_backwards = hn::Zero(d);
  auto high_forwards = hn::Zero(d), high_backwards = hn::Zero(d);
  for (; parts.wanted != 0; parts.wanted &= parts.wanted - 1) {
    const std::size_t first = parts.length * std::countr_zero(parts.wanted);
    for (std::size_t at = first, end = std::min(first + parts.length, ring.size() - 1); at < end; at += step) {
      const Point* from = &ring[std::min(at, ring.size() - 1 - step)];
      add_slopes(d, from, from + 1, axis, box, seldom, low_forwards, low_backwards, high_forwards, high_backwards);
    }
  }
  auto all_low_forwards = greatest(d, low_forwards), all_low_backwards = greatest(d, low_backwards);
  auto all_high_forwards = greatest(d, high_forwards), all_high_backwards = greatest(d, high_backwards);
  add_slopes(Pair(), &ring.back(), &ring.front(), axis, box, false, all_low_forwards, all_low_backwards,
             all_high_forwards, all_high_backwards);
  const unsigned low = clearly_differ(all_low_forwards, all_low_backwards);
  const unsigned high = clearly_differ(all_high_forwards, all_high_backwards);
  return (low | high << 2) << axis;
}

template <class Tag>
HWY_INLINE void measure_box(Tag d, std::span<const Point> points, Box& box) {
  for (std::size_t axis = 0; axis < 2; axis += hn::Lanes(Pair())) {
    if (!find_box(d, points, axis, box)) {
      box = {};
      return;
    }
  }
}

template <class Tag>
HWY_INLINE unsigned measure_sides(Tag d, std::span<const Point> ring, const Box& box, Parts parts) {
  if (box.empty() || !(box.width() + box.height() < infinity)) return 0;  // or a step may overflow
  unsigned sides = 0;
  for (std::size_t axis = 0; axis < 2; axis += hn::Lanes(Pair())) sides |= find_filled_sides(d, ring, axis, box, parts);
  return sides;
}

}  // namespace

// NOLINTBEGIN(bugprone-branch-clone): on some targets the two widths are the same
void measure_points(std::span<const Point> points, Box& box) {
  fills_wide(points) ? measure_box(Wide(), points, box) : measure_box(Pair(), points, box);
}

/// The box of a long ring, by way of those of its parts. Only the parts that reach its sides need be read again.
Parts measure_parts(std::span<const Point> ring, Box& box) {
  std::array<Box, 32> boxes;
  Parts parts{std::max<std::size_t>(ring.size() / boxes.size() + 1, 32), 0};
  std::size_t count = 0;
  box = {};
  for (std::size_t first = 0; first + 1 < ring.size(); first += parts.length, ++count) {
    measure_points(ring.subspan(first, std::min(parts.length + 1, ring.size() - first)), boxes[count]);
    if (boxes[count].empty()) {
      box = {};
      return parts;
    }
    box.add(boxes[count]);
  }
  for (std::size_t part = 0; part < count; ++part) {
    const auto& [min, max] = boxes[part];
    if (min.x == box.min.x || min.y == box.min.y || max.x == box.max.x || max.y == box.max.y)
      parts.wanted |= 1U << part;
  }
  return parts;
}

unsigned measure_ring(std::span<const Point> ring, Box& box) {
  Parts parts{ring.size(), 1};
  if (ring.size() > 256) {
    parts = measure_parts(ring, box);
  } else {
    fills_wide(ring) ? measure_box(Wide(), ring, box) : measure_box(Pair(), ring, box);
  }
  return fills_wide(ring) ? measure_sides(Wide(), ring, box, parts) : measure_sides(Pair(), ring, box, parts);
}
// NOLINTEND(bugprone-branch-clone)

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(measure_points);
HWY_EXPORT(measure_ring);

Box finite_bounds(std::span<const Point> points) {
  Box box;
  if (!points.empty()) HWY_DYNAMIC_DISPATCH(measure_points)(points, box);
  return box;
}

unsigned bound_ring(std::span<const Point> ring, Box& box) { return HWY_DYNAMIC_DISPATCH(measure_ring)(ring, box); }

}  // namespace elbowroom
#endif
