// A valid region has no crossings, so its graph is built without rounding, and each rule can be read off that.
#include "elbowroom/validity.hpp"

#include <utility>

#include "core/convex.hpp"
#include "overlay/overlay.hpp"
#include "overlay/simple_ring.hpp"

namespace elbowroom {
namespace {

using overlay::Graph;
using overlay::none;

std::optional<Flaw> short_ring(const Region& region) {
  for (std::size_t index = 0; index < region.ring_count(); ++index) {
    const std::span<const Point> ring = region.closed_ring(index);
    std::size_t edges = 0;
    for (std::size_t i = 1; i < ring.size() && edges < 3; ++i) edges += ring[i] != ring[i - 1] ? 1 : 0;
    if (edges < 3) return Flaw{"a ring has fewer than three points", ring.front()};
  }
  return std::nullopt;
}

std::optional<Flaw> flaw_in_rings(const Graph& graph) {
  std::vector<std::uint32_t> last_paths(graph.nodes.size(), none);
  for (std::uint32_t link = 0; link < graph.link_count(); link += 2) {
    const std::uint32_t path = graph.chains[link / 2].path;
    if (!graph.is_original(link)) return Flaw{"edges lie on each other", graph.start_of(link)};
    if (std::exchange(last_paths[graph.links[link].node], path) == path)
      return Flaw{"a ring meets itself", graph.start_of(link)};
  }
  return std::nullopt;
}

std::optional<Flaw> flaw_in_faces(const Graph& graph, const overlay::Winding& winding, std::size_t polygon_count) {
  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    const std::uint8_t cover = winding.covers[graph.links[link].face];
    if ((cover & overlay::stray_hole) != 0)
      return Flaw{"a hole is outside its shell, or inside another hole", graph.start_of(link)};
    if ((cover & overlay::doubled) != 0) return Flaw{"polygons overlap", graph.start_of(link)};
  }
  std::vector<std::uint32_t> interiors(polygon_count, none);
  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    const std::uint32_t face = graph.links[link].face;
    if (winding.covers[face] == 0) continue;
    const std::uint32_t before = std::exchange(interiors[winding.polygon_of(graph.chains[link / 2].path)], face);
    if (before != none && before != face) return Flaw{"holes cut a polygon in two", graph.start_of(link)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Flaw> find_flaw(const Region& region) {
  if (region.ring_count() == 1 &&
      (overlay::is_plainly_simple(region.points(), region.bounds()) || convex_direction(region.ring(0)) != 0))
    return std::nullopt;
  if (const auto flaw = short_ring(region)) return flaw;
  overlay::Overlay job;
  job.add(region);
  if (const auto crossing = job.arrange_unless_crossed()) return Flaw{"edges cross", *crossing};
  if (const auto flaw = flaw_in_rings(job.graph())) return flaw;
  return flaw_in_faces(job.graph(), job.winding(), region.polygon_count());
}

std::optional<Flaw> find_flaw(const Geometry& geometry) {
  require_finite(geometry.points, "a geometry");
  for (std::size_t index = 0; index < geometry.lines.size(); ++index) {
    const Box box = bounds(geometry.lines[index]);
    if (box.min == box.max) return Flaw{"a line has fewer than two points", box.min};
  }
  return find_flaw(geometry.region);
}

}  // namespace elbowroom
