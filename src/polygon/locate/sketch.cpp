#include "polygon/locate/sketch.hpp"

#include <algorithm>

#include "polygon/extent.hpp"

namespace elbowroom::locating {

std::size_t Sketch::stretches_in(std::span<const Run> rings) {
  std::size_t count = 0;
  for (const Run& ring : rings) count += (ring.edges + longest - 1) / longest;
  return count;
}

Sketch::Sketch(const Point* vertices, std::span<const Run> rings) {
  std::vector<Box> boxes;
  boxes.reserve(stretches_in(rings));
  stretches_.reserve(boxes.capacity());
  std::uint32_t polygon = 0;
  for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
    for (std::uint32_t done = 0; done < rings[ring].edges; done += longest) {
      Run run = rings[ring];
      run.first += done;
      run.edges = std::min(longest, run.edges - done);
      boxes.push_back(finite_bounds(std::span(vertices + run.first, run.edges + 1)));
      stretches_.push_back({run, ring, polygon, boxes.back().min.x});
    }
    polygon += static_cast<std::uint32_t>(rings[ring].last_of >= Run::polygon);
  }
  index_ = BoxIndex(boxes);
}

Whereabouts Sketch::search(const Point* vertices, const Point& point) const {
  thread_local std::pair<std::vector<std::uint32_t>, std::vector<Run>> memory;
  auto& [met, runs] = memory;
  index_.query({point, {infinity, point.y}}, met);
  std::ranges::sort(met);
  runs.clear();
  const Stretch* last = nullptr;
  for (const std::uint32_t number : met) {
    const Stretch& stretch = stretches_[number];
    const bool same_polygon = last != nullptr && last->polygon == stretch.polygon;
    if (!same_polygon && stretch.run.hole != 0) continue;  // its shell is nowhere near
    if (last != nullptr)
      runs.back().last_of = !same_polygon ? Run::polygon : last->ring != stretch.ring ? Run::ring : Run::nothing;
    last = &stretch;
    Run& run = runs.emplace_back(stretch.run);
    if (stretch.left <= point.x) continue;
    // All its edges are right of the point, so only its ends matter.
    run.winding = static_cast<int>(vertices[run.first + run.edges].y > point.y) -
                  static_cast<int>(vertices[run.first].y > point.y);
    run.edges = 0;
  }
  if (runs.empty()) return {};
  runs.back().last_of = Run::cell;
  return locating::search(vertices, runs.data(), point);
}

}  // namespace elbowroom::locating
