// Highway 1.0, which Debian 12 has, calibrates a benchmark timer as its shared library loads. That takes longer than
// all the rest of a small command. These two functions are all that the kernels need of it, so the linker drops it.
#include <hwy/highway.h>

#if HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_ARCH_X86_64 && HWY_COMPILER_GCC_ACTUAL >= 1200

namespace hwy {

int64_t SupportedTargets() {
  int64_t targets = HWY_EMU128 | HWY_SCALAR;
  if (__builtin_cpu_supports("ssse3")) targets |= HWY_SSSE3;
  if (!__builtin_cpu_supports("pclmul") || !__builtin_cpu_supports("aes")) return targets;
  if (__builtin_cpu_supports("x86-64-v2")) targets |= HWY_SSE4;
  if (__builtin_cpu_supports("x86-64-v3")) targets |= HWY_AVX2;
  if (__builtin_cpu_supports("x86-64-v4")) targets |= HWY_AVX3;
  return targets;
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy

#endif
