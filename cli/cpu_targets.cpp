// Highway 1.0, which Debian 12 has, calibrates a benchmark timer as its shared library loads. That takes longer than
// all the rest of a small command. These two functions are all that the kernels need of it, so the linker drops it.
#include <hwy/highway.h>

#if HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_ARCH_X86_64 && HWY_COMPILER_GCC_ACTUAL && __has_include(<sys/platform/x86.h>)

// The C library has asked the CPU already. To ask again is slow in a virtual machine.
#include <sys/platform/x86.h>

#include <algorithm>
#include <initializer_list>

namespace hwy {

int64_t SupportedTargets() {
  const auto has = [](std::initializer_list<unsigned> features) {
    return std::ranges::all_of(features, x86_cpu_active);
  };
  int64_t targets = HWY_EMU128 | HWY_SCALAR;
  if (!has({x86_cpu_SSE3, x86_cpu_SSSE3})) return targets;
  targets |= HWY_SSSE3;
  if (!has({x86_cpu_SSE4_1, x86_cpu_SSE4_2, x86_cpu_POPCNT, x86_cpu_PCLMULQDQ, x86_cpu_AES})) return targets;
  targets |= HWY_SSE4;
  if (!has({x86_cpu_AVX, x86_cpu_AVX2, x86_cpu_BMI1, x86_cpu_BMI2, x86_cpu_LZCNT, x86_cpu_FMA, x86_cpu_F16C}))
    return targets;
  targets |= HWY_AVX2;
  if (!has({x86_cpu_AVX512F, x86_cpu_AVX512VL, x86_cpu_AVX512DQ, x86_cpu_AVX512BW})) return targets;
  return targets | HWY_AVX3;
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy

#endif
