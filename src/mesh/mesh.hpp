// The triangle mesh that everything in this folder works on: flat arrays, open to whoever keeps their rules.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom::mesh {

/// A position in `Mesh::points`.
using Vertex = std::uint32_t;
/// A half-edge. Triangle `t` has those from `3 * t` to `3 * t + 2`, anticlockwise, and lies on their left.
using HalfEdge = std::uint32_t;

/// The vertex at infinity. Each edge of the hull has a ghost triangle outside it, with this as one of its corners. So
/// every half-edge has a twin, and a turn round any vertex comes back to its start.
inline constexpr Vertex ghost = 0xffffffff;
inline constexpr HalfEdge no_edge = 0xffffffff;

/// 1 for the last half-edge of a triangle, else 0: the first bit after the point of `edge / 3`. Every walk waits for
/// this, and of `edge % 3 == 2` compilers make a branch that cannot be guessed.
[[nodiscard]] constexpr HalfEdge is_last(std::uint64_t edge) {
  return static_cast<HalfEdge>(edge * 0x5555555555555556 >> 63);
}
[[nodiscard]] constexpr HalfEdge next(HalfEdge edge) { return edge + 1 - 3 * is_last(edge); }
[[nodiscard]] constexpr HalfEdge previous(HalfEdge edge) { return edge - 1 + 3 * is_last(std::uint64_t{edge} + 2); }

struct Mesh {
  std::vector<Point> points;
  std::vector<Vertex> corners;  ///< For each half-edge, where it starts. Empty if the points are in one line.
  std::vector<HalfEdge> twins;  ///< For each half-edge, the one that runs the other way.
  std::vector<HalfEdge>
      leaving;  ///< For each vertex, a half-edge that starts there; `no_edge` if it is in no triangle.
  std::vector<Vertex> originals;  ///< For each vertex, the first at its position. Only those are in triangles.

  [[nodiscard]] Vertex from(HalfEdge edge) const { return corners[edge]; }
  [[nodiscard]] Vertex to(HalfEdge edge) const { return corners[next(edge)]; }
  /// The corner that faces `edge`.
  [[nodiscard]] Vertex apex(HalfEdge edge) const { return corners[previous(edge)]; }
  /// The next half-edge anticlockwise that starts where `edge` does.
  [[nodiscard]] HalfEdge around(HalfEdge edge) const { return twins[previous(edge)]; }
  /// Whether the triangle of `edge` lies outside the hull.
  [[nodiscard]] bool is_ghost(HalfEdge edge) const {
    const HalfEdge first = edge - edge % 3;
    return corners[first] == ghost || corners[first + 1] == ghost || corners[first + 2] == ghost;
  }
  void link(HalfEdge a, HalfEdge b) {
    twins[a] = b;
    twins[b] = a;
  }
  /// Exchanges the places of two triangles in the arrays, given their first half-edges.
  void swap_triangles(HalfEdge a, HalfEdge b);
};

/// Throws if a coordinate is not finite, or the points are too many. They are numbered from `first`.
void check_points(std::span<const Point> points, std::size_t first = 0);

/// The Delaunay triangulation, with the promises of `Delaunay`. Ghost triangles come last. Checks the points.
/// The compact program leaves `leaving` and `originals` meaningless.
[[nodiscard]] Mesh triangulate(std::span<const Point> points);

/// The number of half-edges before the first ghost triangle, while those come last. O(log n).
[[nodiscard]] HalfEdge real_edge_count(const Mesh& mesh);

/// The originals, sorted by x and then y. Where there are no triangles, that is their order along their line.
[[nodiscard]] std::vector<Vertex> sorted_originals(const Mesh& mesh);

/// Walks from the triangle of `start`, and returns a half-edge of a real triangle that holds `point`, inside or on its
/// boundary. Outside the hull, it returns the real edge of a ghost triangle, with `point` strictly on its left.
/// The mesh has triangles and is Delaunay: on any other, this walk may go round in circles.
[[nodiscard]] HalfEdge locate(const Mesh& mesh, Point point, HalfEdge start);

/// Joins `vertex` to a Delaunay mesh that has triangles, looking for its place from `start`. The three lists by vertex
/// already have room for it. Where another vertex stands, that becomes its original. Ghost triangles stay last.
/// It takes the `real_edge_count` from before, and returns the new one.
[[nodiscard]] HalfEdge insert(Mesh& mesh, Vertex vertex, HalfEdge start, HalfEdge real);

}  // namespace elbowroom::mesh
