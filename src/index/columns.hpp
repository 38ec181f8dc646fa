// Eight numbers that vector kernels search, with the same outcome whatever the width of the CPU's vectors.
// It is compiled once for each target, so its guard flips.
#if defined(ELBOWROOM_INDEX_COLUMNS) == defined(HWY_TARGET_TOGGLE)
#ifdef ELBOWROOM_INDEX_COLUMNS
#undef ELBOWROOM_INDEX_COLUMNS
#else
#define ELBOWROOM_INDEX_COLUMNS
#endif

#include <bit>
#include <cstddef>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

using Lanes = hn::Vec<Doubles>;

struct alignas(64) Column {
  double values[8];
};

/// A vector as a member. Where the CPU decides a vector's size, as with Arm's SVE, a class cannot hold one itself.
class Kept {
 public:
  HWY_INLINE explicit Kept(double all) { set(hn::Set(Doubles(), all)); }
  HWY_INLINE Lanes operator*() const { return hn::Load(Doubles(), column_.values); }
  HWY_INLINE void set(Lanes lanes) { hn::Store(lanes, Doubles(), column_.values); }
  HWY_INLINE void raise_to(Lanes lanes) { set(hn::Max(**this, lanes)); }
  HWY_INLINE void lower_to(Lanes lanes) { set(hn::Min(**this, lanes)); }

 private:
  Column column_;
};

HWY_INLINE Lanes square_of(Lanes x, Lanes y) { return hn::Add(hn::Mul(x, x), hn::Mul(y, y)); }

/// 8 if none is.
HWY_INLINE std::size_t first_equal(const Column& column, Lanes wanted) {
  std::uint32_t bits = 1U << 8;
  for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(Doubles()))
    bits |= bits_of(hn::Eq(hn::Load(Doubles(), column.values + lane), wanted)) << lane;
  return static_cast<std::size_t>(std::countr_zero(bits));
}

/// The first, if several are least. None is NaN.
HWY_INLINE std::size_t place_of_least(const Column& column) {
  const Doubles d;
  Lanes least = hn::Load(d, column.values);
  for (std::size_t lane = hn::Lanes(d); lane < 8; lane += hn::Lanes(d))
    least = hn::Min(least, hn::Load(d, column.values + lane));
  return first_equal(column, hn::MinOfLanes(d, least));
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
