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

inline constexpr std::size_t few_vertices = 32;

/// Whether it has few vertices, and a size whose squares stay in range.
[[nodiscard]] inline bool is_slight(const Geometry& shape) {
  if (shape.empty() || shape.points.size() + shape.lines.points().size() + shape.region.vertex_count() > few_vertices)
    return false;
  const double size = magnitude(bounds(shape));
  return size > 1e-50 && size < 1e50;
}

/// The square of the least distance from a vertex of `from` to an edge or point of `to`.
[[nodiscard]] inline double least_square(const Geometry& from, const Geometry& to) {
  // Closing points at most double the count. With a minimum for each vertex, no step waits for another.
  std::array<double, 2 * few_vertices> x;
  std::array<double, 2 * few_vertices> y;
  std::array<double, 2 * few_vertices> least;
  std::size_t count = 0;
  for (const auto vertices : std::array{std::span(from.points), from.lines.points(), from.region.points()}) {
    for (const Point vertex : vertices) {
      x[count] = vertex.x;
      y[count] = vertex.y;
      least[count++] = infinity;
    }
  }
  overlay::Operand(to).for_each_edge([&](const Segment& edge, std::uint32_t) {
    const Projector projector(edge);
    for (std::size_t i = 0; i < count; ++i) {
      const Point step = projector.step_from({x[i], y[i]});
      least[i] = std::min(least[i], dot(step, step));
    }
  });
  return std::ranges::min(std::span(least).first(count));
}

/// For slight shapes whose regions are valid. It is 0 exactly if they intersect.
[[nodiscard]] inline double unprepared_distance(const Geometry& a, const Geometry& b) {
  if (intersects(a, b)) return 0;
  const double least = std::min(least_square(a, b), least_square(b, a));
  return std::max(std::sqrt(least), std::numeric_limits<double>::denorm_min());
}

}  // namespace elbowroom::collision
