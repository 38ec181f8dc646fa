// The distance between shapes that are too small to repay colliders.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/projector.hpp"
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

void for_each_vertex(const Geometry& shape, const auto& visit) {
  for (const auto vertices : std::array{std::span(shape.points), shape.lines.points(), shape.region.points()}) {
    for (const Point vertex : vertices) visit(vertex);
  }
}

/// For slight shapes whose regions are valid. It is 0 exactly if they intersect.
[[nodiscard]] inline double unprepared_distance(const Geometry& a, const Geometry& b) {
  if (intersects(a, b)) return 0;
  double least = infinity;
  const auto measure = [&](const Geometry& from, const Geometry& to) {
    overlay::Operand(to).for_each_edge([&](const Segment& edge, std::uint32_t) {
      const Projector projector(edge);
      double nearest = infinity;
      for_each_vertex(from, [&](Point vertex) {
        const Point step = projector.step_from(vertex);
        nearest = std::min(nearest, dot(step, step));
      });
      least = std::min(least, nearest);
    });
  };
  measure(a, b);
  measure(b, a);
  return std::max(std::sqrt(least), std::numeric_limits<double>::denorm_min());
}

}  // namespace elbowroom::collision
