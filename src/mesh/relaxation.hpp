// Lloyd's relaxation, for either kind of clip.
#pragma once

#include <span>
#include <vector>

#include "elbowroom/voronoi.hpp"

namespace elbowroom::mesh {

/// Moves each site to the centroid of its cell.
void move_to_centroids(const VoronoiCells& cells, std::vector<Point>& sites);

template <class Clip>
[[nodiscard]] std::vector<Point> relax_in(std::span<const Point> sites, const Clip& clip, unsigned rounds) {
  std::vector<Point> moved(sites.begin(), sites.end());
  for (; rounds > 0; --rounds) move_to_centroids(voronoi_cells(moved, clip), moved);
  return moved;
}

}  // namespace elbowroom::mesh
