// A Delaunay mesh that can be searched and can grow.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "mesh/mesh.hpp"

namespace elbowroom::mesh {

/// A search starts in a mesh of a sample of the points, which has a sample of its own, and so on (Devillers, "The
/// Delaunay Hierarchy"). The points that it is given are finite.
class Hierarchy {
 public:
  /// Where a point falls when dropped squarely on the line from `along.from` to `along.to`.
  struct Foot {
    Point point;
    Segment along;
  };
  struct AlongLine {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    bool operator()(Point a, Point b) const { return a < b; }
    bool operator()(Point a, const Foot& foot) const;
  };
  using Line = std::map<Point, Vertex, AlongLine>;

  explicit Hierarchy(std::span<const Point> points);

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  /// As `real_edge_count`.
  [[nodiscard]] HalfEdge real_edges() const { return real_edges_; }
  /// The originals, for as long as there are no triangles.
  [[nodiscard]] const Line& line() const { return line_; }
  /// As `mesh::locate`. There are triangles.
  [[nodiscard]] HalfEdge locate(Point point) const;
  /// The lowest of the nearest vertices. There are points, and `guess` is an original that may be near.
  [[nodiscard]] Vertex nearest(Point point, Vertex guess) const;

  void append(Point point);
  void append(std::span<const Point> points);

 private:
  [[nodiscard]] HalfEdge start_for(Point point) const;
  [[nodiscard]] Vertex vertex_near(Point point) const;
  [[nodiscard]] Vertex nearest_on_line(Point point) const;
  Vertex add_vertex(Point point);
  void join(Vertex vertex);

  Mesh mesh_;
  HalfEdge real_edges_;
  Line line_;
  std::vector<Vertex> sample_;
  std::vector<Hierarchy> coarser_;  // of the sample, unless that is empty
};

}  // namespace elbowroom::mesh
