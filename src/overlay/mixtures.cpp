// Booleans that involve lines and points. Lines are cut in the engine like any path, and each stretch is then judged by
// the faces beside it.
#include <algorithm>
#include <set>

#include "core/convex.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/predicates.hpp"
#include "overlay/edge_set.hpp"
#include "overlay/overlay.hpp"

namespace elbowroom {
namespace {

using overlay::Graph;
using overlay::in_first;
using overlay::in_second;
using overlay::none;
using overlay::Operation;
using overlay::Overlay;

void add_lines(const Lines& lines, Overlay& job) {
  for (std::size_t line = 0; line < lines.size(); ++line) job.add_line(lines[line]);
}

unsigned cover_left_of(const Overlay& job, std::uint32_t link) {
  return job.winding().covers[job.graph().links[link].face] & (in_first | in_second);
}

Lines clip(const Lines& lines, const Region& region, bool keep_inside) {
  Overlay job;
  add_lines(lines, job);
  job.add_near(region, bounds(lines.points()));
  return job.finish_lines(static_cast<std::uint32_t>(lines.size()), keep_inside);
}

/// The lines of a result, and the points in which lines merely meet the other operand.
Geometry combine_lines(const Geometry& a, const Geometry& b, Operation operation) {
  Box window = bounds(a.lines.points());
  window.add(bounds(b.lines.points()));
  Overlay job;
  add_lines(a.lines, job);
  add_lines(b.lines, job);
  job.add_near(a.region, window, 0);
  job.add_near(b.region, window, 1);
  job.arrange();

  const Graph& graph = job.graph();
  const std::size_t line_count = a.lines.size() + b.lines.size();
  constexpr unsigned in_result = 4;
  std::vector<unsigned> node_covers(graph.nodes.size());  // of those that are on a line
  Geometry result;
  result.lines = overlay::kept_lines(job.paths(), graph.chains, line_count, [&](std::uint32_t chain) {
    if (!graph.is_original(2 * chain)) return false;
    const unsigned left = cover_left_of(job, 2 * chain);
    const unsigned right = cover_left_of(job, 2 * chain + 1);
    unsigned cover = left | right;
    for (std::uint32_t link = 2 * chain; link != none; link = graph.links[link].next_copy) {
      const std::uint32_t path = graph.chains[link / 2].path;
      if (path < line_count) cover |= path < a.lines.size() ? in_first : in_second;
    }
    for (const std::uint32_t link : {2 * chain, 2 * chain + 1})
      node_covers[graph.links[link].node] |= cover | (takes(operation, cover) ? in_result : 0);
    return takes(operation, cover) && !takes(operation, left) && !takes(operation, right);
  });
  if (operation != Operation::intersect) return result;

  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    if (unsigned& cover = node_covers[graph.links[link].node]; cover != 0)
      cover |= takes(operation, cover_left_of(job, link)) ? in_result : cover_left_of(job, link);
  }
  for (std::size_t node = 0; node < node_covers.size(); ++node) {
    if (node_covers[node] == (in_first | in_second)) result.points.push_back(graph.nodes[node]);
  }
  return result;
}

/// For each point, whether it is on `shape`, whose region is valid.
std::vector<bool> covered_by(const Geometry& shape, std::span<const Point> points) {
  overlay::EdgeSet edges;
  edges.add(overlay::Operand(shape), 0, bounds(points));
  const std::vector<Location> locations = locate(shape.region, points);
  std::vector<bool> covered(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto passes = [&](std::uint32_t edge) {
      const Segment& segment = edges.edges()[edge].segment;
      return orientation(segment.from, segment.to, points[i]) == 0;
    };
    covered[i] = locations[i] != Location::outside || std::ranges::any_of(edges.find({points[i], points[i]}), passes);
  }
  return covered;
}

void add_points(const Geometry& a, const Geometry& b, Operation operation, Geometry& result) {
  std::vector<Point> points = a.points;
  points.insert(points.end(), b.points.begin(), b.points.end());
  if (points.empty()) return;
  const std::vector<bool> on_a = covered_by(a, points);
  const std::vector<bool> on_b = covered_by(b, points);
  const std::vector<bool> on_result = covered_by(result, points);
  std::set<Point> seen;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const unsigned cover = (on_a[i] ? in_first : 0) | (on_b[i] ? in_second : 0);
    if (takes(operation, cover) && !on_result[i] && seen.insert(points[i]).second) result.points.push_back(points[i]);
  }
}

Geometry combine(const Geometry& first, const Geometry& second, Operation operation,
                 Region (*combine_regions)(const Region&, const Region&)) {
  const auto is_area = [](const Geometry& shape) { return shape.points.empty() && shape.lines.empty(); };
  if (is_area(first) && is_area(second) && !second.region.empty())
    return {.region = combine_regions(first.region, second.region)};
  const Geometry a = repair(first);
  const Geometry b = repair(second);
  Geometry result = combine_lines(a, b, operation);
  result.region = operation == Operation::unite && b.region.empty() ? a.region : combine_regions(a.region, b.region);
  add_points(a, b, operation, result);
  return result;
}

}  // namespace

Lines intersection(const Lines& lines, const Region& region) { return clip(lines, region, true); }
Lines difference(const Lines& lines, const Region& region) { return clip(lines, region, false); }

Geometry union_of(const Geometry& a, const Geometry& b) { return combine(a, b, Operation::unite, union_of); }
Geometry intersection(const Geometry& a, const Geometry& b) {
  return combine(a, b, Operation::intersect, intersection);
}
Geometry difference(const Geometry& a, const Geometry& b) { return combine(a, b, Operation::subtract, difference); }
Geometry symmetric_difference(const Geometry& a, const Geometry& b) {
  return combine(a, b, Operation::exclude, symmetric_difference);
}

Geometry repair(const Geometry& geometry) {
  require_finite(geometry.points, "a point");
  Geometry result{.points = geometry.points, .region = union_all({&geometry.region, 1})};
  for (std::size_t index = 0; index < geometry.lines.size(); ++index) {
    const std::span<const Point> line = geometry.lines[index];
    const Box box = bounds(line);
    box.min == box.max ? result.points.push_back(line[0]) : result.lines.add(line);
  }
  return result;
}

}  // namespace elbowroom
