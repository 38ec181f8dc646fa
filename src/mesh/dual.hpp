// A triangulation read as a Voronoi diagram: each triangle is a vertex, and each pair of half-edges an edge.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/compact.hpp"
#include "core/disjoint_sets.hpp"
#include "elbowroom/delaunay.hpp"
#include "mesh/mesh.hpp"
#include "polygon/circumcentre.hpp"

namespace elbowroom::mesh {

struct Dual {
  explicit Dual(const Delaunay& triangulation)
      : points(triangulation.points()), sites(triangulation.triangles()), twins(triangulation.half_edges()) {}
  explicit Dual(const Mesh& mesh)
      : points(mesh.points),
        sites(mesh.corners.data(), real_edge_count(mesh)),
        twins(mesh.twins.data(), sites.size()) {}

  [[nodiscard]] Point start(std::uint32_t edge) const { return points[sites[edge]]; }
  /// The corner opposite a half-edge.
  [[nodiscard]] Point apex(std::uint32_t edge) const { return start(previous(edge)); }
  /// In ascending order, so that the bits of a centre do not depend on how the triangulator happened to list them.
  [[nodiscard, gnu::always_inline]] std::array<std::uint32_t, 3> sites_of(std::size_t triangle) const {
    const std::uint32_t* corners = &sites[3 * triangle];
    // Of `std::min`, compilers would make branches that cannot be guessed.
    const auto lesser = [](std::uint32_t a, std::uint32_t b) { return a ^ ((a ^ b) & (0 - std::uint32_t{b < a})); };
    const std::uint32_t first = compact ? std::min(std::min(corners[0], corners[1]), corners[2])
                                        : lesser(lesser(corners[0], corners[1]), corners[2]);
    const std::uint32_t last = std::max(std::max(corners[0], corners[1]), corners[2]);
    return {first, corners[0] ^ corners[1] ^ corners[2] ^ first ^ last, last};
  }
  [[nodiscard]] Point centre(std::uint32_t triangle) const {
    const auto [first, middle, last] = sites_of(triangle);
    return points[first] + step_to_centre(points[first], points[middle], points[last]);
  }

  /// The triangles, with those on either side of an edge joined where `belong_together(edge, twin)`.
  template <class Test>
  [[nodiscard]] DisjointSets join_across(const Test& belong_together) const {
    DisjointSets sets(twins.size() / 3);
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
      // Each pair is asked twice, which costs less than the branch that would spare it.
      if (twins[edge] < twins.size() && belong_together(edge, twins[edge])) sets.join(edge / 3, twins[edge] / 3);
    }
    return sets;
  }

  std::span<const Point> points;
  std::span<const std::uint32_t> sites;  // at which each half-edge starts
  std::span<const std::uint32_t> twins;
};

}  // namespace elbowroom::mesh
