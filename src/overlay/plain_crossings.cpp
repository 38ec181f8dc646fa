// The arithmetic follows `Contact` and `crossing_point` step for step.
#include "overlay/plain_crossings.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "overlay/plain_crossings.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

using overlay::PairGroup;
using Vector = hn::Vec<Doubles>;
using Mask = hn::Mask<Doubles>;

HWY_INLINE Vector all(double value) { return hn::Set(Doubles(), value); }

/// `exact_sum(a, -b)`.
HWY_INLINE Vector exact_difference(Vector a, Vector b, Vector& error) {
  const Vector difference = hn::Sub(a, b);
  const Vector b_part = hn::Sub(difference, a);
  error = hn::Sub(hn::Sub(a, hn::Sub(difference, b_part)), hn::Add(b, b_part));
  return difference;
}

HWY_INLINE Vector upper_half(Vector a) {
  const Vector large = hn::Mul(a, all(0x1p27 + 1));
  return hn::Sub(large, hn::Sub(large, a));
}

/// (a - b) * (c - d), as `precise_product` gives it. By Dekker's method, since not all CPUs can fuse.
HWY_INLINE Vector product_of_steps(Vector a, Vector b, Vector c, Vector d, Vector& error) {
  Vector u_error, v_error;
  const Vector u = exact_difference(a, b, u_error), v = exact_difference(c, d, v_error);
  const Vector u_high = upper_half(u), u_low = hn::Sub(u, u_high);
  const Vector v_high = upper_half(v), v_low = hn::Sub(v, v_high);
  const Vector product = hn::Mul(u, v);
  error = hn::Add(hn::Sub(hn::Mul(u_high, v_high), product), hn::Mul(u_high, v_low));
  error = hn::Add(hn::Add(error, hn::Mul(u_low, v_high)), hn::Mul(u_low, v_low));
  error = hn::Add(error, hn::Add(hn::Mul(u, v_error), hn::Mul(u_error, v)));
  return product;
}

/// The size of `precise_cross`.
HWY_INLINE Vector precise_area(Vector ax, Vector ay, Vector bx, Vector by, Vector cx, Vector cy) {
  Vector left_error, right_error;
  const Vector left = product_of_steps(bx, ax, cy, ay, left_error);
  const Vector right = product_of_steps(by, ay, cx, ax, right_error);
  return hn::Abs(hn::Add(hn::Sub(left, right), hn::Sub(left_error, right_error)));
}

HWY_INLINE Vector area(Vector ax, Vector ay, Vector bx, Vector by, Vector cx, Vector cy) {
  return hn::Sub(hn::Mul(hn::Sub(bx, ax), hn::Sub(cy, ay)), hn::Mul(hn::Sub(by, ay), hn::Sub(cx, ax)));
}

HWY_INLINE Vector largest_size(Vector a, Vector b) { return hn::Max(hn::Abs(a), hn::Abs(b)); }

HWY_INLINE Mask on_both_sides(Vector from, Vector to, Vector margin) {
  return hn::Gt(hn::Min(hn::Max(from, to), hn::Neg(hn::Min(from, to))), margin);
}

HWY_INLINE Mask is_less(Vector a, Vector a_tie, Vector b, Vector b_tie) {
  return hn::Or(hn::Lt(a, b), hn::And(hn::Eq(a, b), hn::Lt(a_tie, b_tie)));
}

HWY_INLINE void swap_if(Mask mask, Vector& ax, Vector& ay, Vector& bx, Vector& by) {
  const Vector x = ax, y = ay;
  ax = hn::IfThenElse(mask, bx, x);
  ay = hn::IfThenElse(mask, by, y);
  bx = hn::IfThenElse(mask, x, bx);
  by = hn::IfThenElse(mask, y, by);
}

/// One coordinate of the place that is `part` of `whole` from a to b, kept between those and between c and d.
HWY_INLINE Vector between(Vector a, Vector b, Vector c, Vector d, Vector part, Vector whole) {
  const Vector value = hn::Add(a, hn::Div(hn::Mul(hn::Sub(b, a), part), whole));
  const Vector low = hn::Max(hn::Min(a, b), hn::Min(c, d));
  const Vector high = hn::Min(hn::Max(a, b), hn::Max(c, d));
  return hn::Add(hn::Min(hn::Max(value, low), high), all(0));
}

}  // namespace

std::uint32_t find_plain_crossings(PairGroup& group, const Point* points, std::uint32_t count) {
  alignas(64) double ends[8][PairGroup::size] = {};
  for (std::uint32_t i = 0; i < count; ++i) {
    for (std::uint32_t end = 0; end < 4; ++end) {
      const Point point = points[(end < 2 ? group.pairs[i].first : group.pairs[i].second) + end % 2];
      ends[2 * std::size_t{end}][i] = point.x;
      ends[2 * end + 1][i] = point.y;
    }
  }
  const Doubles d;
  std::uint32_t plain = 0;
  group.leftwards = 0;
  for (std::uint32_t lane = 0; lane < count; lane += hn::Lanes(d)) {
    // One edge runs from a to b, and the other from p to q.
    const auto load = [&](std::size_t row) HWY_ATTR { return hn::Load(d, ends[row] + lane); };
    Vector ax = load(0), ay = load(1), bx = load(2), by = load(3);
    Vector px = load(4), py = load(5), qx = load(6), qy = load(7);
    const Vector size = hn::Max(hn::Max(largest_size(ax, ay), largest_size(bx, by)),
                                hn::Max(largest_size(px, py), largest_size(qx, qy)));
    const Vector near = hn::Mul(size, all(overlay::nearness));
    const Vector span = largest_size(hn::Sub(bx, ax), hn::Sub(by, ay));
    const Vector other_span = largest_size(hn::Sub(qx, px), hn::Sub(qy, py));
    const Vector a_side = area(px, py, qx, qy, ax, ay), b_side = area(px, py, qx, qy, bx, by);
    const Vector p_side = area(ax, ay, bx, by, px, py), q_side = area(ax, ay, bx, by, qx, qy);
    const std::uint32_t found = bits_of(hn::And(hn::And(hn::Gt(size, all(0x1p-200)), hn::Lt(size, all(0x1p200))),
                                                hn::And(on_both_sides(a_side, b_side, hn::Mul(near, other_span)),
                                                        on_both_sides(p_side, q_side, hn::Mul(near, span)))));
    if (found == 0) continue;
    plain |= found << lane;
    group.leftwards |= bits_of(hn::Gt(b_side, all(0))) << lane;
    const Vector shallowness = hn::Div(hn::Mul(span, other_span), hn::Abs(hn::Sub(a_side, b_side)));
    hn::Store(hn::Mul(hn::Add(near, near), shallowness), d, group.doubt + lane);

    swap_if(is_less(bx, by, ax, ay), ax, ay, bx, by);
    swap_if(is_less(qx, qy, px, py), px, py, qx, qy);
    const Mask other_is_shorter =
        hn::Or(hn::Lt(other_span, span), hn::And(hn::Eq(other_span, span), is_less(px, py, ax, ay)));
    swap_if(other_is_shorter, ax, ay, px, py);
    swap_if(other_is_shorter, bx, by, qx, qy);
    const Vector a_area = precise_area(px, py, qx, qy, ax, ay), b_area = precise_area(px, py, qx, qy, bx, by);
    swap_if(hn::Lt(b_area, a_area), ax, ay, bx, by);
    const Vector part = hn::Min(a_area, b_area), whole = hn::Add(a_area, b_area);
    hn::Store(between(ax, bx, px, qx, part, whole), d, group.x + lane);
    hn::Store(between(ay, by, py, qy, part, whole), d, group.y + lane);
  }
  return plain;
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(find_plain_crossings);

std::uint32_t overlay::PairGroup::find_crossings(const Point* points, std::uint32_t count) {
  return HWY_DYNAMIC_DISPATCH(find_plain_crossings)(*this, points, count);
}

}  // namespace elbowroom
#endif
