// std::min and std::max of doubles, without a branch. It is included before the sources that are built for speed.
//
// Browsers compile a choice between two doubles to a branch, which in geometry can seldom be guessed. Between two
// vectors it is one instruction, and that has the same meaning for NaN and for zeros.
#pragma once

#include <wasm_simd128.h>

#include <type_traits>

// NOLINTBEGIN(cert-dcl58-cpp)
_LIBCPP_BEGIN_NAMESPACE_STD

[[gnu::always_inline]] constexpr double min(double a, double b) {
  if (is_constant_evaluated()) return b < a ? b : a;
  return wasm_f64x2_extract_lane(wasm_f64x2_pmin(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
}

[[gnu::always_inline]] constexpr double max(double a, double b) {
  if (is_constant_evaluated()) return a < b ? b : a;
  return wasm_f64x2_extract_lane(wasm_f64x2_pmax(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
}

_LIBCPP_END_NAMESPACE_STD
// NOLINTEND(cert-dcl58-cpp)
