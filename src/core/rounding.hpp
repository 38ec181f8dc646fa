// Sums and products of doubles together with their rounding errors.
#pragma once

#include <cmath>

namespace elbowroom {

/// A rounded result and what the rounding lost.
struct Split {
  double value;
  double error;
};

[[nodiscard]] inline Split exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// The same bits as `exact_product`, from halves whose products are exact (Dekker).
[[nodiscard, gnu::noinline]] inline double product_error_by_halves(double a, double b) {
  const double product = a * b;
  if (!(std::abs(a) + std::abs(b) < 0x1p490 && std::abs(product) > 0x1p-900)) return std::fma(a, b, -product);
  const auto halves = [](double whole) {
    const double raised = whole * (0x1p27 + 1);
    const double high = raised - (raised - whole);
    return Split{high, whole - high};
  };
  const auto [a_high, a_low] = halves(a);
  const auto [b_high, b_low] = halves(b);
  return a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
}

/// Exact unless the error underflows.
[[nodiscard]] inline Split exact_product(double a, double b) {
#if defined(__wasm__) && !defined(ELBOWROOM_COMPACT)
  return {a * b, product_error_by_halves(a, b)};  // it has no such instruction, and the library's stand-in is slow
#else
  return {a * b, std::fma(a, b, -(a * b))};
#endif
}

/// In about twice the precision of a double.
[[nodiscard]] inline Split precise_product(Split a, Split b) {
  const Split main = exact_product(a.value, b.value);
  return {main.value, main.error + (a.value * b.error + a.error * b.value)};
}

}  // namespace elbowroom
