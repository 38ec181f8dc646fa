#include "overlay/tangles.hpp"

#include "core/checkpoint.hpp"
#include "core/random.hpp"
#include "elbowroom/box_index.hpp"
#include "overlay/edge_scan.hpp"
#include "polygon/extent.hpp"

namespace elbowroom::overlay {

bool edges_meet_often(const Paths& paths, Weigh weigh, std::size_t most_each, std::size_t samples) {
  constexpr std::uint32_t run_length = 64;
  /// Scanning a run so many times takes about as long as asking the index about each of its edges.
  constexpr std::size_t most_scans = 48;
  const auto edges = static_cast<std::uint32_t>(paths.points.size() - 1);
  const auto is_drawn = [&](std::uint32_t edge) { return !std::ranges::binary_search(paths.ends, edge + 1); };

  Random random(1);
  std::vector<Segment> chosen;
  std::vector<Box> boxes;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    if (const std::uint32_t edge = random.below(edges); is_drawn(edge))
      boxes.push_back(bounds(chosen.emplace_back(paths.edge(edge))));
  }
  const BoxIndex index(boxes);

  std::size_t weight = 0;
  const auto add = [&](std::uint32_t sample, std::uint32_t edge) {
    if (const std::size_t more = weigh(chosen[sample], paths.edge(edge)); more > 0 && is_drawn(edge)) weight += more;
  };
  std::vector<std::uint32_t> near;
  for (std::uint32_t first = 0; first < edges && weight <= samples * most_each; first += run_length) {
    if (first % (256 * run_length) == 0 && first > 0) checkpoint();
    const std::uint32_t count = std::min(run_length, edges - first);
    const std::span<const Point> run = std::span(paths.points).subspan(first, count + 1);
    index.query(finite_bounds(run), near, most_scans);
    if (near.size() < most_scans) {
      for (const std::uint32_t sample : near)
        for_each_edge_meeting(run, boxes[sample], [&](std::uint32_t edge) { add(sample, first + edge); });
      continue;
    }
    for (std::uint32_t edge = first; edge < first + count; ++edge) {
      if (!is_drawn(edge)) continue;
      index.query(bounds(paths.edge(edge)), near);
      for (const std::uint32_t sample : near) add(sample, edge);
    }
  }
  return weight > samples * most_each;
}

}  // namespace elbowroom::overlay
