// A segment that is ready to be measured from many points, with no division or branch for each.
#pragma once

#include <algorithm>
#include <limits>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// For coordinates whose squares stay in range.
class Projector {
 public:
  explicit Projector(const Segment& segment)
      : from_(segment.from),
        along_(segment.to - segment.from),
        inverse_(1 / std::max(dot(along_, along_), std::numeric_limits<double>::min())) {}

  /// To the nearest point of the segment.
  [[nodiscard]] Point step_from(Point point) const {
    const Point to_start = from_ - point;
    return to_start + along_ * std::min(1.0, std::max(0.0, -dot(to_start, along_) * inverse_));
  }

 private:
  Point from_;
  Point along_;
  double inverse_;
};

}  // namespace elbowroom
