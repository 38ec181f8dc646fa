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

/// Exact unless the error underflows.
[[nodiscard]] inline Split exact_product(double a, double b) { return {a * b, std::fma(a, b, -(a * b))}; }

/// In about twice the precision of a double.
[[nodiscard]] inline Split precise_product(Split a, Split b) {
  const Split main = exact_product(a.value, b.value);
  return {main.value, main.error + (a.value * b.error + a.error * b.value)};
}

}  // namespace elbowroom
