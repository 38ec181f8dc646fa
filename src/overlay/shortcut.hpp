// Whether one stretch of a path can be drawn with fewer edges, whatever else is near.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "core/farthest.hpp"
#include "elbowroom/primitives.hpp"

namespace elbowroom::overlay {

/// Squares of distances, in a unit near the size of the input, so that they neither under- nor overflow.
class Ruler {
 public:
  explicit Ruler(const Box& all);

  [[nodiscard]] double squared(double length) const { return length * scale_ * (length * scale_); }
  [[nodiscard]] Point step(Point from, Point to) const { return to * scale_ - from * scale_; }
  [[nodiscard]] Point moved(Point from, Point step) const { return from + step / scale_; }
  [[nodiscard]] double squared_gap(const Segment& segment, Point point) const;
  [[nodiscard]] Farthest farthest(const Segment& segment, std::span<const Point> points) const {
    return farthest_from(segment, points, scale_);
  }
  [[nodiscard]] double scale() const { return scale_; }

 private:
  double scale_;
};

/// The position of the point that lies furthest right of the line from the first to the last, if any is right of it.
[[nodiscard]] std::optional<std::size_t> rightmost(std::span<const Point> stretch, const Ruler& ruler);

/// A corner on the right of `stretch`, such that the two edges from its ends to there have all of it on their left,
/// exactly, and are within `tolerance` of it.
[[nodiscard]] std::optional<Point> covering_corner(std::span<const Point> stretch, double tolerance,
                                                   const Ruler& ruler);

/// Whether `point` is on `stretch`, or in the area between it and its shortcut by way of `corner`.
[[nodiscard]] bool sweeps_over(std::span<const Point> stretch, Point corner, Point point);

}  // namespace elbowroom::overlay
