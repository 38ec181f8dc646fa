#include "overlay/nearby_rings.hpp"

#include <algorithm>

#include "overlay/edge_scan.hpp"
#include "polygon/extent.hpp"

namespace elbowroom::overlay {

Region rings_near(const Region& region, const Box& window) {
  const std::span<const std::uint32_t> ends = region.ring_ends();
  const std::span<const std::uint32_t> polygon_ends = region.polygon_ends();
  Region near;
  std::size_t last_shell = ends.size();
  const auto consider = [&](std::size_t ring) {
    const std::span<const Point> points = region.closed_ring(ring);
    if (!finite_bounds(points).intersects(window)) return;
    const std::size_t shell =
        region.rings_of(std::ranges::upper_bound(polygon_ends, ring) - polygon_ends.begin()).shell;
    if (ring == shell) last_shell = shell;
    if (shell == last_shell) ring == shell ? near.add_polygon(points) : near.add_hole(points);
  };

  // A ring that winds round a point has an edge to the right of it.
  auto next = ends.begin();
  std::uint32_t done = 0;
  for_each_edge_meeting(region.points(), {window.min, {infinity, window.max.y}}, [&](std::uint32_t at) {
    if (at < done) return;
    if (at >= *next) next = std::upper_bound(next, ends.end(), at);
    consider(next - ends.begin());
    done = *next++;
  });
  return near;
}

}  // namespace elbowroom::overlay
