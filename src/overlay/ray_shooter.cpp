#include "overlay/ray_shooter.hpp"

#include <cmath>

#include "core/turn.hpp"

namespace elbowroom::overlay {
namespace {

constexpr std::size_t few_shots = 12;
constexpr std::uint32_t stretch_length = 16;

/// Of two upward edges that span one height and do not cross, whether `a` is right of `b`.
bool is_right_of(const Segment& a, const Segment& b) {
  if (a.from == b.from) return turn(b.from, b.to, a.to) < 0;
  return a.from.y >= b.from.y ? turn(b.from, b.to, a.from) < 0 : turn(a.from, a.to, b.from) > 0;
}

}  // namespace

RayShooter::RayShooter(const Graph& graph, std::size_t shots) : graph_(graph) {
  if (shots <= few_shots) return;
  std::vector<Box> boxes;
  boxes.reserve(graph.chains.size());
  stretches_.reserve(graph.chains.size());
  for (std::uint32_t chain = 0; chain < graph.chains.size(); ++chain) {
    if (!graph.is_original(2 * chain)) continue;
    for (std::uint32_t first = graph.chains[chain].first; first < graph.chains[chain].last; first += stretch_length) {
      const std::uint32_t last = std::min(first + stretch_length, graph.chains[chain].last);
      stretches_.push_back({first, last, chain});
      boxes.push_back(bounds(std::span(graph.points() + first, last + 1 - first)));
    }
  }
  index_ = BoxIndex(boxes);
}

void RayShooter::shoot(Point point, const Stretch& stretch, Hit& hit) const {
  for (std::uint32_t at = stretch.first; at < stretch.last; ++at) {
    const Point from = graph_.point(at);
    const Point to = graph_.point(at + 1);
    const bool rises = to.y > point.y;
    if (rises == (from.y > point.y)) continue;
    if (std::min(from.x, to.x) >= point.x) continue;
    const Segment upwards = rises ? Segment{from, to} : Segment{to, from};
    if (turn(upwards.from, upwards.to, point) < 0 && (hit.link == none || is_right_of(upwards, hit.upwards))) {
      hit = {2 * stretch.chain + (rises ? 1 : 0), upwards};
    }
  }
}

std::uint32_t RayShooter::link_left_of(Point point) {
  Hit hit;
  if (stretches_.empty()) {
    for (std::uint32_t chain = 0; chain < graph_.chains.size(); ++chain) {
      if (graph_.is_original(2 * chain))
        shoot(point, {graph_.chains[chain].first, graph_.chains[chain].last, chain}, hit);
    }
    return hit.link;
  }

  // The ray grows until it holds a hit, starting from about the length that the last one needed.
  const Box& all = index_.bounds();
  double reach = std::max({stride_, (all.max.x / 2 - all.min.x / 2) * 0x1p-16, 0x1p-1000});
  for (double left = point.x - reach;;) {
    index_.query({{left, point.y}, point}, found_);
    for (const std::uint32_t stretch : found_) shoot(point, stretches_[stretch], hit);
    const double needed = hit.link == none ? all.min.x : std::min(hit.upwards.from.x, hit.upwards.to.x);
    if (left <= needed) break;
    reach *= 8;
    left = std::max(needed, point.x - reach);
  }
  stride_ = reach / 2;
  return hit.link;
}

}  // namespace elbowroom::overlay
