// The distance between shapes that are too small to repay colliders.
#pragma once

#include <algorithm>
#include <cmath>

#include "elbowroom/measures.hpp"
#include "elbowroom/relations.hpp"
#include "overlay/edge_set.hpp"

namespace elbowroom::collision {

/// Whether it has few vertices, and a size whose squares stay in range.
[[nodiscard]] inline bool is_slight(const Geometry& shape) {
  constexpr std::size_t few = 32;
  if (shape.empty() || shape.points.size() + shape.lines.points().size() + shape.region.vertex_count() > few)
    return false;
  const double size = magnitude(bounds(shape));
  return size > 1e-50 && size < 1e50;
}

/// For slight shapes whose regions are valid. It is 0 exactly if they intersect.
[[nodiscard]] inline double unprepared_distance(const Geometry& a, const Geometry& b) {
  if (intersects(a, b)) return 0;
  double least = infinity;
  const auto measure = [&](const Geometry& from, const Geometry& to) {
    overlay::Operand(to).for_each_edge([&](const Segment& edge, std::uint32_t) {
      const Point along = edge.to - edge.from;
      const double inverse = 1 / std::max(dot(along, along), std::numeric_limits<double>::min());
      double nearest = infinity;
      for (const std::span<const Point> vertices :
           {std::span(from.points), from.lines.points(), from.region.points()}) {
        for (const Point vertex : vertices) {
          const Point offset = vertex - edge.from;
          const Point step = offset - along * std::min(1.0, std::max(0.0, dot(offset, along) * inverse));
          nearest = std::min(nearest, dot(step, step));
        }
      }
      least = std::min(least, nearest);
    });
  };
  measure(a, b);
  measure(b, a);
  return std::max(std::sqrt(least), std::numeric_limits<double>::denorm_min());
}

}  // namespace elbowroom::collision
