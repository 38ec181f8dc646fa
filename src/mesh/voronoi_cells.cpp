// Cells in a box. Nothing here needs the overlay engine.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/compact.hpp"
#include "core/convex.hpp"
#include "core/large_pages.hpp"
#include "core/parallel.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/voronoi.hpp"
#include "mesh/mesh.hpp"
#include "mesh/relaxation.hpp"
#include "mesh/tiling.hpp"

namespace elbowroom {
namespace {

using mesh::Tiling;

/// Writes a tile's ring, closed, from its lowest corner.
void write_ring(const Tiling& tiling, const Tiling::Tile& tile, Point* out) {
  for (std::uint32_t corner = tile.lowest; corner <= tile.lowest + tile.size; ++corner)
    *out++ = tiling.points[tiling.ring(tile)[std::min(corner, corner - tile.size)]];
}

/// The same for one that is unlisted.
void write_ring(std::span<const Point> centres, const mesh::HalfEdge* twins, Tiling::Tile tile, Point* out) {
  out[tile.size] = centres[tile.lowest / 3];
  for (std::uint32_t corner = 0, edge = tile.lowest; corner < tile.size; ++corner, edge = twins[mesh::previous(edge)])
    out[corner] = centres[edge / 3];
}

bool is_unlisted(const Tiling::Tile& tile) { return !compact && tile.shape == Tiling::Shape::unlisted; }

}  // namespace

Region VoronoiCells::operator[](std::size_t cell) const {
  if (cell >= size()) throw Error("there is no such cell");
  Region region;
  for (std::uint32_t polygon = cell == 0 ? 0 : ends[cell - 1]; polygon < ends[cell]; ++polygon) {
    const auto [shell, end] = polygons.rings_of(polygon);
    region.add_polygon(polygons.closed_ring(shell));
    for (std::uint32_t hole = shell + 1; hole < end; ++hole) region.add_hole(polygons.closed_ring(hole));
  }
  return region;
}

VoronoiCells voronoi_cells(std::span<const Point> sites, const Box& clip) {
  if (std::isnan(clip.min.x) || std::isnan(clip.min.y) || std::isnan(clip.max.x) || std::isnan(clip.max.y))
    throw Error("the clip has a coordinate that is not finite");
  std::vector<mesh::HalfEdge> twins;
  // Any box that is a point gives each distinct site an empty cell.
  const Tiling tiling =
      mesh::voronoi_tiling(sites, mesh::has_area(clip) ? clip : Box{{0, 0}, {0, 0}}, compact ? nullptr : &twins);

  // For each site, first the length of its closed ring and then where that starts.
  constexpr std::uint32_t repeated = UINT32_MAX;
  std::vector<std::uint32_t> places(sites.size(), repeated);
  for (const Tiling::Tile& tile : tiling.tiles)
    places[tile.site] = is_unlisted(tile) || tile.shape == Tiling::Shape::sound ? tile.size + 1 : 0;
  VoronoiCells cells;
  std::vector<std::uint32_t> ring_ends;
  for (auto* list : {&cells.sites, &cells.ends, &ring_ends}) list->reserve(tiling.tiles.size());
  std::uint32_t total = 0;
  for (std::uint32_t site = 0; site < sites.size(); ++site) {
    if (places[site] == repeated) continue;
    const std::uint32_t size = std::exchange(places[site], total);
    total += size;
    if (size > 0) ring_ends.push_back(total);
    cells.sites.push_back(site);
    cells.ends.push_back(static_cast<std::uint32_t>(ring_ends.size()));
  }

  std::vector<Point> points;
  points.reserve(total);
  if (!compact) prefer_large_pages(points.data(), total * sizeof(Point));
  points.resize(total);
  parallel_for(tiling.tiles.size(), 4096, [&](std::size_t begin, std::size_t end) {
    const auto write = [&](std::size_t index) {
      const Tiling::Tile& tile = tiling.tiles[index];
      if (is_unlisted(tile)) return write_ring(tiling.points, twins.data(), tile, &points[places[tile.site]]);
      if (tile.shape == Tiling::Shape::sound) write_ring(tiling, tile, &points[places[tile.site]]);
    };
    // The tiles come in the order of the plane, so their places are all over the array.
    const auto fetch = [&](std::size_t index) {
      mesh::fetch_ahead(tiling.points, 2 * index);
      mesh::fetch_ahead(twins, 6 * index);
      for (const std::uint32_t ahead : {0, 4, 7})
        __builtin_prefetch(points.data() + std::min(places[tiling.tiles[index].site] + ahead, total), 1, 2);
    };
    if (!compact) return mesh::for_each_by_size(tiling.tiles, begin, end, fetch, write);
    for (std::size_t index = begin; index < end; ++index) write(index);
  });
  std::vector<std::uint32_t> polygon_ends(ring_ends.size());
  std::iota(polygon_ends.begin(), polygon_ends.end(), 1U);
  cells.polygons = Region(std::move(points), std::move(ring_ends), std::move(polygon_ends));
  return cells;
}

Box box_round(std::span<const Point> sites) {
  require_finite(sites, "a site");
  if (sites.empty()) return {};
  const Box box = bounds(sites);
  const double extent = std::max(box.width(), box.height());
  const double margin = extent > 0 ? extent / (2 * std::sqrt(static_cast<double>(sites.size()))) : 1;
  return box.grown(std::max(margin, magnitude(box) * 0x1p-40));
}

std::vector<Point> relax(std::span<const Point> sites, const Box& clip, unsigned rounds) {
  return mesh::relax_in(sites, clip, rounds);
}

}  // namespace elbowroom
