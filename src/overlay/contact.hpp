// How two edges that may meet are judged.
#pragma once

#include <algorithm>
#include <cmath>

#include "overlay/pairs.hpp"

namespace elbowroom::overlay {

[[nodiscard]] inline double span_of(Point step) { return std::max(std::abs(step.x), std::abs(step.y)); }

/// Two edges, and what counts as near to them.
struct Contact {
  Contact(const Segment& a, const Segment& b)
      : a_size(magnitude(bounds(a))),
        b_size(magnitude(bounds(b))),
        a_span(span_of(a.to - a.from)),
        b_span(span_of(b.to - b.from)) {
    // At extreme scales products of lengths may under- or overflow, so everything counts as near.
    const double size = std::max(a_size, b_size);
    near = is_ordinary(size) ? size * nearness : infinity;
  }

  /// If they share the end `hub`, whether they part there for good, towards their other ends.
  [[nodiscard]] bool is_plain_corner(Point hub, Point a_end, Point b_end) const {
    return std::abs(cross(a_end - hub, b_end - hub)) > near * (a_span + b_span) ||
           (near < infinity && dot(a_end - hub, b_end - hub) < 0);
  }
  /// If they cross, how far from there they stay near each other. It is never NaN, so the largest of several is plain.
  /// `across` is the cross product of their steps.
  [[nodiscard]] double doubt(double across) const {
    const double reach = 2 * near * (a_span * b_span / std::abs(across));
    return std::isnan(reach) ? infinity : reach;
  }

  double a_size, b_size;
  double a_span, b_span;
  double near = 0;
};

}  // namespace elbowroom::overlay
