#include "triangulation.hpp"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include <vector>

namespace elbowroom::bench {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Triangulation = CGAL::Delaunay_triangulation_2<Kernel>;

struct CgalTriangulation::Points : std::vector<Kernel::Point_2> {};

CgalTriangulation::CgalTriangulation(std::span<const std::array<double, 2>> points)
    : points_(std::make_unique<Points>()) {
  for (const auto& [x, y] : points) points_->emplace_back(x, y);
}

CgalTriangulation::~CgalTriangulation() = default;

std::size_t CgalTriangulation::count_triangles() const {
  return Triangulation(points_->begin(), points_->end()).number_of_faces();
}

double CgalTriangulation::sum_squared_sides() const {
  const Triangulation triangulation(points_->begin(), points_->end());
  double sum = 0;
  for (const auto face : triangulation.finite_face_handles()) {
    for (int side = 0; side < 3; ++side) sum += triangulation.segment(face, side).squared_length();
  }
  return sum;
}

}  // namespace elbowroom::bench
