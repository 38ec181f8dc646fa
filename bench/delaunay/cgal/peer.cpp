#include "peer.hpp"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Orthogonal_k_neighbor_search.h>
#include <CGAL/Partition_traits_2.h>
#include <CGAL/Search_traits_2.h>
#include <CGAL/Triangulation_hierarchy_2.h>
#include <CGAL/partition_2.h>

#include <memory>

namespace elbowroom::bench::cgal {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Points = std::vector<Kernel::Point_2>;

Points copies_of(std::span<const Point> points) {
  Points copies;
  for (const Point point : points) copies.emplace_back(point.x, point.y);
  return copies;
}

template <class Triangulation>
Summary summary_of(const Triangulation& triangulation, bool with_sides) {
  Summary summary{triangulation.number_of_faces()};
  if (!with_sides) return summary;
  for (const auto face : triangulation.finite_face_handles()) {
    for (int side = 0; side < 3; ++side) summary.squared_sides += triangulation.segment(face, side).squared_length();
  }
  return summary;
}

}  // namespace

Triangulate delaunay(std::span<const Point> points) {
  return [copies = copies_of(points)](bool with_sides) {
    return summary_of(CGAL::Delaunay_triangulation_2<Kernel>(copies.begin(), copies.end()), with_sides);
  };
}

Triangulate insertions(std::span<const Point> points) {
  using Vertex = CGAL::Triangulation_hierarchy_vertex_base_2<CGAL::Triangulation_vertex_base_2<Kernel>>;
  using Plain = CGAL::Delaunay_triangulation_2<Kernel, CGAL::Triangulation_data_structure_2<Vertex>>;
  return [copies = copies_of(points)](bool with_sides) {
    CGAL::Triangulation_hierarchy_2<Plain> triangulation;
    for (const Kernel::Point_2& point : copies) triangulation.insert(point);
    return summary_of(triangulation, with_sides);
  };
}

Triangulate constrained_delaunay(const Geometry& geometry) {
  Points points = copies_of(geometry.points);
  std::vector<std::pair<std::size_t, std::size_t>> constraints;
  const auto add = [&](std::span<const Point> path, bool is_ring) {
    const std::size_t first = points.size();
    for (const Point point : path) points.emplace_back(point.x, point.y);
    for (std::size_t i = first + 1; i < points.size(); ++i) constraints.emplace_back(i - 1, i);
    if (is_ring) constraints.emplace_back(points.size() - 1, first);
  };
  for (std::size_t line = 0; line < geometry.lines.size(); ++line) add(geometry.lines[line], false);
  for (std::size_t ring = 0; ring < geometry.region.ring_count(); ++ring) add(geometry.region.ring(ring), true);
  return [points, constraints](bool with_sides) {
    CGAL::Constrained_Delaunay_triangulation_2<Kernel, CGAL::Default, CGAL::Exact_predicates_tag> triangulation;
    triangulation.insert_constraints(points.begin(), points.end(), constraints.begin(), constraints.end());
    return summary_of(triangulation, with_sides);
  };
}

std::function<std::vector<double>()> convex_pieces(std::span<const Point> ring) {
  return [copies = copies_of(ring)] {
    std::vector<CGAL::Partition_traits_2<Kernel>::Polygon_2> pieces;
    CGAL::approx_convex_partition_2(copies.begin(), copies.end(), std::back_inserter(pieces));
    std::vector<double> areas;
    for (const auto& piece : pieces) areas.push_back(piece.area());
    return areas;
  };
}

std::function<Nearest()> nearest_of(std::span<const Point> points) {
  using Search = CGAL::Orthogonal_k_neighbor_search<CGAL::Search_traits_2<Kernel>>;
  return [copies = copies_of(points)]() -> Nearest {
    const auto tree = std::make_shared<Search::Tree>(copies.begin(), copies.end());
    tree->build();
    return [tree](Point point) { return to_point(Search(*tree, {point.x, point.y}, 1).begin()->first); };
  };
}

}  // namespace elbowroom::bench::cgal
