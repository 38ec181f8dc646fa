// Finds the nearest vertex in rounded numbers. A walk along the mesh's edges waits for memory at every step, and takes
// many where the vertices are uneven, so that is left to settle doubts.
#pragma once

#include <cstdint>
#include <vector>

#include "elbowroom/box_index.hpp"
#include "index/point_grid.hpp"
#include "mesh/mesh.hpp"

namespace elbowroom::mesh {

struct Guess {
  Vertex vertex = 0;
  bool is_sure = false;  ///< Whether all the other vertices in the index are further away.
};

struct SiteIndex {
  /// Neighbours, in columns. Unused places are at infinity.
  struct alignas(64) Batch {
    static constexpr std::size_t size = 32;
    double x[size], y[size];
  };

  /// Of the originals. There are points.
  explicit SiteIndex(const Mesh& mesh);

  /// Its effort is bounded, so it is not sure where very many are about as near.
  [[nodiscard]] Guess nearest(Point point) const;

  std::size_t point_count;  ///< That the mesh had.
  std::vector<Batch> batches;
  std::vector<Vertex> vertices;  ///< For each place in those.
  BoxIndex index;

  /// The same vertices by cell, which spares most searches the tree. Empty unless they are spread about evenly.
  struct Cells {
    /// The columns go on for this long after the last vertex.
    static constexpr std::size_t stride = 16;
    PointGrid grid;  ///< Its `order` holds vertices.
    std::vector<double> x, y;
    Box reach;  ///< From outside it, the cells are no help.
  } cells;
};

}  // namespace elbowroom::mesh
