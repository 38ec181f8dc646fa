// Forcing edges into a Delaunay mesh.
//
// The triangles that a constraint crosses are taken out, and the pocket on either side is filled anew. Constraints are
// taken in random order: in their given order, a row of long lines would cost the square of its size.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "mesh/mesh.hpp"
#include "mesh/pocket.hpp"

namespace elbowroom::mesh {

struct Constraint {
  Vertex from;
  Vertex to;
  bool is_border;  ///< Whether it belongs to a ring that parts the inside from the outside.
};

/// A segment's way through a mesh.
struct Trace {
  std::vector<Vertex> vertices;    ///< Those that it meets between its ends, in no order.
  std::vector<HalfEdge> crossed;   ///< One half of each edge that it crosses.
  std::vector<HalfEdge> followed;  ///< One half of each edge that it runs along.
};

/// Its ghost triangles stay last.
class ConstrainedMesh : public Mesh {
 public:
  explicit ConstrainedMesh(std::span<const Point> sites);

  bool is_noded = false;  ///< Whether its constraints had to be bent, to meet where they cross.
  bool is_split = false;  ///< Whether one has a vertex between its ends.

  /// False, with the job half done, if two constraints cross. Their ends need not be originals.
  [[nodiscard]] bool constrain(std::span<const Constraint> constraints);

  [[nodiscard]] bool is_fixed(HalfEdge edge) const { return (marks_[edge] & fixed) != 0; }
  /// For each triangle, 1 if an odd number of borders part it from the ghosts.
  [[nodiscard]] std::vector<std::uint8_t> enclosed_triangles() const;
  /// The mesh has triangles.
  [[nodiscard]] Trace trace(Vertex start, Vertex end) const;

 private:
  enum Mark : std::uint8_t { fixed = 1, border = 2 };

  /// How a segment leaves one of its ends: along `edge`, or through the triangle on its left.
  struct Departure {
    HalfEdge edge;
    bool is_along;
  };

  /// Swaps the ends, if the way out of `end` is found first.
  [[nodiscard]] Departure depart(Vertex& start, Vertex& end) const;
  /// Appends the edges crossed up to the next vertex on the way, each from right to left, and returns that vertex.
  Vertex cross(HalfEdge departure, Vertex end, std::vector<HalfEdge>& crossed) const;

  [[nodiscard]] bool insert(Constraint constraint);
  void fix(HalfEdge edge, bool is_border);
  void cut_through(HalfEdge departure, bool is_border);
  /// Appends triangles for the pocket that `rim` runs round anticlockwise, and returns the half-edge that closes it.
  HalfEdge fill(std::span<const HalfEdge> rim);
  /// `edge` takes the place of `old` in the mesh.
  void take_over(HalfEdge edge, HalfEdge old);

  std::vector<std::uint8_t> marks_;  // the same for both halves of an edge
  Random random_{1};

  std::vector<HalfEdge> crossed_;
  std::vector<HalfEdge> left_rim_;
  std::vector<HalfEdge> right_rim_;
  Pocket pocket_;
};

}  // namespace elbowroom::mesh
