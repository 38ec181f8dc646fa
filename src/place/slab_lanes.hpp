// Where tracks pass through slabs, one pair to a vector lane. It is compiled once for each target, so its guard flips.
#if defined(ELBOWROOM_PLACE_SLAB_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef ELBOWROOM_PLACE_SLAB_LANES
#undef ELBOWROOM_PLACE_SLAB_LANES
#else
#define ELBOWROOM_PLACE_SLAB_LANES
#endif

#include "core/lanes.hpp"
#include "elbowroom/primitives.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

using Vector = hn::Vec<Doubles>;

HWY_INLINE Vector dots(Vector ax, Vector ay, Vector bx, Vector by) { return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by)); }

/// Narrows a stretch from `enter` to `leave` to the part in a slab, and one from `sink` to `rise` to the part that is
/// further in than `depth`. Along the slab's normal, the track has `speed`, and starts `to_low` and `to_high` short of
/// the two sides.
HWY_INLINE void narrow_to_slab(Vector to_low, Vector to_high, Vector speed, Vector depth, Vector& enter, Vector& leave,
                               Vector& sink, Vector& rise) {
  const Doubles d;
  const auto endless = hn::Set(d, infinity);
  const auto one = hn::Set(d, 1.0);
  // A track that runs along a slab is in it for ever, or never.
  const auto parallel = hn::Lt(hn::Abs(speed), hn::Set(d, 0x1p-100));
  const auto within = hn::And(hn::Lt(to_low, hn::Neg(depth)), hn::Gt(to_high, depth));
  const auto pace = hn::Div(one, hn::IfThenElse(parallel, one, speed));
  const auto a = hn::IfThenElse(parallel, hn::IfThenElse(within, hn::Neg(endless), endless), hn::Mul(to_low, pace));
  const auto b = hn::IfThenElse(parallel, endless, hn::Mul(to_high, pace));
  const auto slack = hn::Mul(depth, hn::Abs(pace));
  enter = hn::Max(enter, hn::Min(a, b));
  leave = hn::Min(leave, hn::Max(a, b));
  sink = hn::Max(sink, hn::Add(hn::Min(a, b), slack));
  rise = hn::Min(rise, hn::Sub(hn::Max(a, b), slack));
}

/// Whether some of the open stretch from `sink` to `rise` is in the closed one between `from` and `to`.
HWY_INLINE auto sinks_between(Vector sink, Vector rise, Vector from, Vector to) {
  return hn::And(hn::Lt(sink, rise), hn::And(hn::Lt(sink, to), hn::Gt(rise, from)));
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
