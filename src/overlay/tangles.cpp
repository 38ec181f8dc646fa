#include "overlay/tangles.hpp"

#include "core/random.hpp"
#include "overlay/edge_scan.hpp"
#include "polygon/extent.hpp"

namespace elbowroom::overlay {

bool edges_meet_often(const Paths& paths, bool (*meets)(const Segment&, const Segment&), std::size_t most_each,
                      std::size_t samples) {
  constexpr std::uint32_t run_length = 64;
  const std::span<const Point> points = paths.points;
  const auto edges = static_cast<std::uint32_t>(points.size() - 1);
  const auto points_of = [&](std::uint32_t first) {
    return points.subspan(first, std::min(run_length, edges - first) + 1);
  };
  std::vector<Box> runs;
  for (std::uint32_t first = 0; first < edges; first += run_length) runs.push_back(finite_bounds(points_of(first)));

  const auto is_drawn = [&](std::uint32_t edge) { return !std::ranges::binary_search(paths.ends, edge + 1); };
  Random random(1);
  std::size_t meetings = 0;
  for (std::size_t sample = 0; sample < samples && meetings <= samples * most_each; ++sample) {
    const std::uint32_t chosen = random.below(edges);
    if (!is_drawn(chosen)) continue;
    const Segment edge = paths.edge(chosen);
    const Box box = bounds(edge);
    for (std::uint32_t run = 0; run < runs.size(); ++run) {
      if (!box.intersects(runs[run])) continue;
      const std::uint32_t first = run * run_length;
      for_each_edge_meeting(points_of(first), box, [&](std::uint32_t other) {
        meetings += static_cast<std::size_t>(meets(edge, paths.edge(first + other)) && is_drawn(first + other));
      });
    }
  }
  return meetings > samples * most_each;
}

}  // namespace elbowroom::overlay
