// What the vector kernels share. They work on groups of eight doubles, whatever the width of the CPU's vectors.
// Like Highway's own headers, this one is compiled once for each target, so its guard flips.
#if defined(ELBOWROOM_CORE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef ELBOWROOM_CORE_LANES
#undef ELBOWROOM_CORE_LANES
#else
#define ELBOWROOM_CORE_LANES
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;

/// A bit for each lane that is set.
template <class Mask>
HWY_INLINE std::uint32_t bits_of(Mask mask) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(Doubles(), mask, bits);
  return bits[0];
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
