// Bowyer and Watson's step: remove the triangles whose circles hold a new vertex, and join it to the hole's rim.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mesh/mesh.hpp"

namespace elbowroom::mesh {

/// A run of vertices. Inserters with separate territories may work on one mesh at once: each changes only triangles
/// whose corners are all its own, and reads only those with one. By default it is everything, the ghost included.
struct Territory {
  Vertex first = 0;
  Vertex last = ghost;

  [[nodiscard]] bool holds(Vertex vertex) const { return vertex - first <= last - first; }
};

class Inserter {
 public:
  explicit Inserter(Mesh& mesh, Territory territory = {}) : mesh_(mesh), territory_(territory) {}

  /// Inserts `vertex`, looking for its place from `start`. The mesh gains two triangles, in the six unused half-edges
  /// from `room`, unless the vertex has an original. Returns false, with nothing changed, if the territory is too
  /// small.
  bool insert(Vertex vertex, HalfEdge start, HalfEdge room);

  /// The first half-edge of each triangle that the last insertion made.
  [[nodiscard]] std::span<const HalfEdge> made() const { return {slots_.data(), rim_size_}; }

 private:
  /// An edge of the cavity, which lies on its left. It starts where the one before it ends.
  struct Side {
    Vertex to;
    HalfEdge outer;  ///< The half-edge on its right.
    Vertex apex;     ///< The corner that faces `outer`.
    /// Whether the triangle on its right must go. The compact program asks later, and a `bool` would lengthen it.
    std::uint32_t is_spoilt;
  };

  bool dig_cavity(const Point& point, HalfEdge first);
  void fill_cavity(Vertex vertex, HalfEdge room);
  void grow_buffers();

  Mesh& mesh_;
  Territory territory_;
  std::vector<Side> waiting_;
  std::vector<Side> rim_;
  std::vector<HalfEdge> slots_;
  std::size_t rim_size_ = 0;
};

}  // namespace elbowroom::mesh
