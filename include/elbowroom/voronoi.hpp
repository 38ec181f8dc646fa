// The Voronoi diagram of points, which are called sites. A site's cell is all that is nearer to it than to any other.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/delaunay.hpp"
#include "elbowroom/region.hpp"

namespace elbowroom {

/// The border between two cells. It lies on the sites' bisector, and heads along `perpendicular(right - left)`.
struct VoronoiEdge {
  /// In the place of a vertex. A ray has no `to`. If all sites are in a line, each edge has neither end.
  static constexpr std::uint32_t endless = UINT32_MAX;

  std::uint32_t left;  ///< The position of a site in the input.
  std::uint32_t right;
  std::uint32_t from;  ///< The position of a vertex.
  std::uint32_t to;

  friend constexpr bool operator==(const VoronoiEdge&, const VoronoiEdge&) = default;
};

/// Which cells meet, and in which vertices, is exact. The vertices' coordinates are rounded.
struct VoronoiDiagram {
  std::vector<Point> vertices;     ///< One for each empty circle through three sites or more.
  std::vector<VoronoiEdge> edges;  ///< Each once.
};

/// The whole diagram, unclipped, in O(n). Throws if a vertex is too far away for doubles.
[[nodiscard]] VoronoiDiagram voronoi_diagram(const Delaunay& triangulation);

/// A cell for each distinct site, in the order of the input.
///
/// Each is valid and canonical, as the results of booleans.hpp are, and together they tile the clip: neighbours share
/// their corners bit for bit. To that end corners that rounding cannot keep apart, or in order, are merged. A cell is
/// empty if it misses the clip, and may be if it is only a few rounding steps wide.
struct VoronoiCells {
  std::vector<std::uint32_t> sites;  ///< For each cell, the first position of its site in the input.
  /// Those of all cells, one after another. In a box a cell has at most one, with no hole.
  Region polygons;
  std::vector<std::uint32_t> ends;  ///< Where each cell ends in the polygons.

  [[nodiscard]] std::size_t size() const { return sites.size(); }
  /// A copy of one cell. Throws if there is none of that number.
  [[nodiscard]] Region operator[](std::size_t cell) const;

  friend bool operator==(const VoronoiCells&, const VoronoiCells&) = default;
};

/// Sites may lie outside the clip. Expected O(n log n). Throws if a coordinate is not finite, or beyond 1e300.
[[nodiscard]] VoronoiCells voronoi_cells(std::span<const Point> sites, const Box& clip);
/// The same in any region. Only the cells on its boundary are cut, all in one pass over its edges.
[[nodiscard]] VoronoiCells voronoi_cells(std::span<const Point> sites, const Region& clip);

/// A clip for when none is given: the sites' bounds, with a margin of about half the space between them.
[[nodiscard]] Box box_round(std::span<const Point> sites);

/// Lloyd's relaxation, which evens out sites: in each round each moves to the centroid of its cell, or stays if that is
/// empty. Equal sites move together. The centroid of a cell of a concave clip may lie outside the clip.
[[nodiscard]] std::vector<Point> relax(std::span<const Point> sites, const Box& clip, unsigned rounds = 1);
[[nodiscard]] std::vector<Point> relax(std::span<const Point> sites, const Region& clip, unsigned rounds = 1);

}  // namespace elbowroom
