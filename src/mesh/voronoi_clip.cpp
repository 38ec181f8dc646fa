// Cells in any region. Those on its boundary are laid over it in one arrangement, so that each crossing is rounded
// once for both of its cells, and the region's edges are gone through once however many cells there are.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parallel.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/voronoi.hpp"
#include "mesh/relaxation.hpp"
#include "overlay/overlay.hpp"

namespace elbowroom {
namespace {

using overlay::Graph;
using overlay::none;
using overlay::Overlay;

/// False only if the line through `edge` misses the box.
bool may_meet(const Segment& edge, const Box& box) {
  const Point heading = unit(edge.to - edge.from);
  const double reach = (std::abs(heading.y) * box.width() + std::abs(heading.x) * box.height()) / 2;
  return std::abs(cross(heading, box.centre() - edge.from)) <= reach;
}

/// The polygons, each one ring, that an edge of the clip meets or passes within rounding of.
std::vector<std::uint32_t> polygons_on_boundary(const Region& polygons, const Region& clip) {
  const double margin = magnitude(clip.bounds()) * 0x1p-44;
  std::vector<Box> boxes(polygons.ring_count());
  for (std::size_t polygon = 0; polygon < boxes.size(); ++polygon)
    boxes[polygon] = bounds(polygons.ring(polygon)).grown(margin);
  const BoxIndex index(boxes);
  std::vector<bool> met(boxes.size());
  std::vector<std::uint32_t> found;
  for (const Segment edge : edges(clip)) {
    index.query(bounds(edge), found);
    for (const std::uint32_t polygon : found) met[polygon] = met[polygon] || may_meet(edge, boxes[polygon]);
  }
  found.clear();
  for (std::uint32_t polygon = 0; polygon < met.size(); ++polygon) {
    if (met[polygon]) found.push_back(polygon);
  }
  return found;
}

/// For each face, 1 more than the number of the tile that it is in, or 0. The first `count` paths are the tiles' rings.
/// A step into a tile adds that number and a step out takes it away, which also holds where edges have fallen together.
std::vector<std::uint32_t> tiles_of_faces(const Graph& graph, std::size_t count) {
  std::vector<std::uint32_t> first_links(graph.face_count, none);
  std::vector<std::uint32_t> next_links(graph.link_count());
  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    if (graph.is_original(link)) next_links[link] = std::exchange(first_links[graph.links[link].face], link);
  }
  std::vector<std::uint32_t> tiles(graph.face_count, 0);
  std::vector<std::uint32_t> waiting{std::exchange(first_links[Graph::outer_face], none)};
  while (!waiting.empty()) {
    std::uint32_t link = waiting.back();
    for (waiting.pop_back(); link != none; link = next_links[link]) {
      const std::uint32_t beyond = graph.links[link ^ 1].face;
      if (first_links[beyond] == none) continue;
      waiting.push_back(std::exchange(first_links[beyond], none));
      tiles[beyond] = tiles[graph.links[link].face];
      for (std::uint32_t copy = link; copy != none; copy = graph.links[copy].next_copy) {
        const std::uint32_t path = graph.chains[copy / 2].path;
        if (path < count) tiles[beyond] += copy % 2 == 0 ? -(path + 1) : path + 1;
      }
    }
  }
  return tiles;
}

/// The area on the left of some links.
Region enclosed_by(const Graph& graph, std::span<const std::uint32_t> links) {
  Overlay job;
  job.begin_layer(FillRule::positive);
  std::vector<Point> path;
  for (const std::uint32_t link : links) {
    path.assign(graph.points() + graph.chains[link / 2].first, graph.points() + graph.chains[link / 2].last + 1);
    if (link % 2 == 1) std::ranges::reverse(path);
    job.add_path(path);
  }
  job.arrange();
  return job.result();
}

/// The part of each chosen polygon that is in the clip.
std::vector<Region> cut(const Region& polygons, std::span<const std::uint32_t> chosen, const Region& clip) {
  Overlay job;
  for (const std::uint32_t polygon : chosen) job.add_line(polygons.closed_ring(polygon));
  job.add(clip);
  job.arrange();
  const Graph& graph = job.graph();
  std::vector<std::uint32_t> owners = tiles_of_faces(graph, chosen.size());
  for (std::uint32_t face = 0; face < graph.face_count; ++face) {
    if ((job.winding().covers[face] & overlay::in_first) == 0 || owners[face] > chosen.size()) owners[face] = 0;
  }
  std::vector<std::vector<std::uint32_t>> borders(chosen.size());
  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    const std::uint32_t owner = owners[graph.links[link].face];
    if (owner != 0 && graph.is_original(link) && owner != owners[graph.links[link ^ 1].face])
      borders[owner - 1].push_back(link);
  }
  std::vector<Region> parts(chosen.size());
  parallel_for(parts.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t part = begin; part < end; ++part) parts[part] = enclosed_by(graph, borders[part]);
  });
  return parts;
}

}  // namespace

VoronoiCells voronoi_cells(std::span<const Point> sites, const Region& clip) {
  VoronoiCells cells = voronoi_cells(sites, clip.bounds());
  if (cells.polygons.empty() || (clip.vertex_count() == 4 && repair(clip) == Region(clip.bounds()))) return cells;
  const Region whole = std::exchange(cells.polygons, {});
  const std::vector<std::uint32_t> on_boundary = polygons_on_boundary(whole, clip);
  const std::vector<Region> parts = cut(whole, on_boundary, clip);
  const Locator locator(clip, {.expected_queries = whole.polygon_count()});

  std::uint32_t polygon = 0;
  std::size_t part = 0;
  for (std::uint32_t& end : cells.ends) {
    for (; polygon < end; ++polygon) {
      if (part < parts.size() && on_boundary[part] == polygon) {
        cells.polygons.add(parts[part++]);
      } else if (locator.locate(whole.ring(polygon)[0]) == Location::inside) {
        cells.polygons.add_polygon(whole.closed_ring(polygon));
      }
    }
    end = static_cast<std::uint32_t>(cells.polygons.polygon_count());
  }
  return cells;
}

std::vector<Point> relax(std::span<const Point> sites, const Region& clip, unsigned rounds) {
  return mesh::relax_in(sites, clip, rounds);
}

}  // namespace elbowroom
