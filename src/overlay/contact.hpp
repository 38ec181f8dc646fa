// How two edges that may meet are judged.
#pragma once

#include <algorithm>
#include <cmath>

#include "overlay/pairs.hpp"

namespace elbowroom::overlay {

[[nodiscard]] inline double span_of(Point step) { return std::max(std::abs(step.x), std::abs(step.y)); }

/// Two edges, and on which side of each the ends of the other are, by rounded arithmetic.
struct Contact {
  Contact(const Segment& a, const Segment& b)
      : a_size(magnitude(bounds(a))),
        b_size(magnitude(bounds(b))),
        a_span(span_of(a.to - a.from)),
        b_span(span_of(b.to - b.from)),
        a_from(cross(b.to - b.from, a.from - b.from)),
        a_to(cross(b.to - b.from, a.to - b.from)),
        b_from(cross(a.to - a.from, b.from - a.from)),
        b_to(cross(a.to - a.from, b.to - a.from)) {
    // At extreme scales those products may under- or overflow, so everything counts as near.
    const double size = std::max(a_size, b_size);
    near = is_ordinary(size) ? size * nearness : infinity;
  }

  /// Whether they cross with each end far from the other edge, as nearly all do that meet.
  [[nodiscard]] bool is_plain_crossing() const {
    const auto margin = [](double from, double to) { return std::min(std::max(from, to), -std::min(from, to)); };
    return margin(a_from, a_to) > near * b_span && margin(b_from, b_to) > near * a_span;
  }
  /// If they share the end `hub`, whether they part there for good, towards their other ends.
  [[nodiscard]] bool is_plain_corner(Point hub, Point a_end, Point b_end) const {
    return std::abs(cross(a_end - hub, b_end - hub)) > near * (a_span + b_span) ||
           (near < infinity && dot(a_end - hub, b_end - hub) < 0);
  }
  /// If they cross, how far from there they stay near each other.
  [[nodiscard]] double doubt() const { return 2 * near * (a_span * b_span / std::abs(a_from - a_to)); }

  double a_size, b_size;
  double a_span, b_span;
  double a_from, a_to, b_from, b_to;
  double near = 0;
};

}  // namespace elbowroom::overlay
