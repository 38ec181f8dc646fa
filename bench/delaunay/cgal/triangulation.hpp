// CGAL's Delaunay triangulation with exact predicates, from a range, which it sorts in space itself.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

namespace elbowroom::bench {

class CgalTriangulation {
 public:
  explicit CgalTriangulation(std::span<const std::array<double, 2>> points);
  CgalTriangulation(const CgalTriangulation&) = delete;
  CgalTriangulation& operator=(const CgalTriangulation&) = delete;
  ~CgalTriangulation();

  /// Builds the triangulation and drops it again.
  [[nodiscard]] std::size_t count_triangles() const;
  /// The sum of the squares of the triangles' sides, which hardly any other triangulation shares.
  [[nodiscard]] double sum_squared_sides() const;

 private:
  struct Points;
  std::unique_ptr<Points> points_;
};

}  // namespace elbowroom::bench
