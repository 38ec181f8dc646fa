// The constrained Delaunay triangulation of one side of the gap that a new constraint tears in a mesh, in expected
// linear time (Shewchuk and Brown, "Fast segment insertion and incremental construction of constrained Delaunay
// triangulations"). Its vertices are taken out in random order, and put back in reverse.
#pragma once

#include <vector>

#include "core/random.hpp"
#include "mesh/mesh.hpp"

namespace elbowroom::mesh {

/// It has no ghosts: a half-edge on its outline has the twin `no_edge`, and is its start's `leaving`.
class Pocket : public Mesh {
 public:
  /// `points` run anticlockwise, and the constraint goes from the last to the first. Each can see the constraint. A
  /// point may occur twice, where an edge hangs into the pocket.
  void fill(Random& random);

 private:
  struct Neighbours {
    Vertex before;
    Vertex after;
  };

  void take_out_all_but_ends(Random& random);
  void put_back(Vertex vertex);
  void restore_delaunay(Vertex vertex);
  [[nodiscard]] bool is_delaunay(HalfEdge edge) const;
  void flip(HalfEdge edge);

  std::vector<Neighbours> neighbours_;  // of each vertex, when it was taken out
  std::vector<Vertex> order_;
  std::vector<HalfEdge> doubtful_;
};

}  // namespace elbowroom::mesh
