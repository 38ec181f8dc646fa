// Exact arithmetic that shares no code with the library, for oracles.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

#include "elbowroom/primitives.hpp"

namespace elbowroom::oracle {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// `value` times 2^1074, which is a whole number for every double.
inline Integer whole(double value) {
  int exponent = 0;
  const Integer mantissa(static_cast<long long>(std::ldexp(std::frexp(value, &exponent), 53)));
  return mantissa * (Integer(1) << (exponent + 1074)) / (Integer(1) << 53);
}

inline int orientation(Point a, Point b, Point c) {
  const Integer x = whole(a.x);
  const Integer y = whole(a.y);
  return ((whole(b.x) - x) * (whole(c.y) - y) - (whole(b.y) - y) * (whole(c.x) - x)).sign();
}

}  // namespace elbowroom::oracle
