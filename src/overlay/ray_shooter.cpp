#include "overlay/ray_shooter.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "core/turn.hpp"
#include "elbowroom/box_index.hpp"

namespace elbowroom::overlay {
namespace {

using Shot = Graph::Shot;

constexpr std::size_t few_shots = 12;
constexpr std::uint32_t stretch_length = 16;
/// A sweep costs about as much for each edge as a ray does for this many stretches.
constexpr std::size_t stretches_for_an_edge = 8;

/// An edge that is not level, and the link that runs down it.
struct Wall {
  Segment upwards;
  std::uint32_t link = none;

  [[nodiscard]] static Wall of(const Segment& edge, std::uint32_t chain) {
    return edge.from.y < edge.to.y ? Wall{edge, 2 * chain + 1} : Wall{{edge.to, edge.from}, 2 * chain};
  }
};

/// For walls that span one height and do not cross, and points at that height.
struct IsLeftOf {
  using is_transparent = void;

  bool operator()(const Wall& wall, Point point) const { return turn(wall.upwards.from, wall.upwards.to, point) < 0; }
  bool operator()(const Wall& left, const Wall& right) const {
    const Segment& a = left.upwards;
    const Segment& b = right.upwards;
    if (a.from == b.from) return turn(a.from, a.to, b.to) < 0;
    return b.from.y >= a.from.y ? turn(a.from, a.to, b.from) < 0 : turn(b.from, b.to, a.from) > 0;
  }
};

/// Some consecutive edges of a chain.
struct Stretch {
  std::uint32_t first;
  std::uint32_t last;
  std::uint32_t chain;
};

template <class Visit>
void for_each_chain(const Graph& graph, Visit visit) {
  for (std::uint32_t chain = 0; chain < graph.chains.size(); ++chain) {
    if (graph.is_original(2 * chain)) visit(Stretch{graph.chains[chain].first, graph.chains[chain].last, chain});
  }
}

void shoot(const Graph& graph, Point point, const Stretch& stretch, Wall& hit) {
  for (std::uint32_t at = stretch.first; at < stretch.last; ++at) {
    const Segment edge{graph.point(at), graph.point(at + 1)};
    if ((edge.to.y > point.y) == (edge.from.y > point.y) || std::min(edge.from.x, edge.to.x) >= point.x) continue;
    const Wall wall = Wall::of(edge, stretch.chain);
    if (IsLeftOf()(wall, point) && (hit.link == none || IsLeftOf()(hit, wall))) hit = wall;
  }
}

/// Returns the shots that are left, if it gives up because rays meet too many boxes.
std::span<Shot> shoot_through_index(const Graph& graph, std::span<Shot> shots) {
  std::vector<Stretch> stretches;
  std::vector<Box> boxes;
  boxes.reserve(graph.chains.size());
  stretches.reserve(graph.chains.size());
  for_each_chain(graph, [&](const Stretch& whole) {
    for (std::uint32_t first = whole.first; first < whole.last; first += stretch_length) {
      const std::uint32_t last = std::min(first + stretch_length, whole.last);
      stretches.push_back({first, last, whole.chain});
      boxes.push_back(bounds(std::span(graph.points() + first, last + 1 - first)));
    }
  });
  const BoxIndex index(boxes);
  const Box& all = index.bounds();

  const std::size_t edges = graph.chains.back().last;
  const std::size_t allowance = stretches_for_an_edge * edges / shots.size();
  std::size_t work = 0;
  std::vector<std::uint32_t> found;
  double reach = 0;
  for (std::size_t done = 0; done < shots.size(); ++done) {
    if (work > edges + done * allowance) return shots.subspan(done);
    // The ray grows until it holds a hit, starting from about the length that the last one needed.
    const Point point = shots[done].from;
    Wall hit;
    reach = std::max({reach * 0.85, (all.max.x / 2 - all.min.x / 2) * 0x1p-16, 0x1p-1000});
    double needed = all.min.x;
    for (double left = point.x - reach, right = point.x;;) {
      index.query({{left, point.y}, {right, point.y}}, found);
      work += found.size();
      // The nearest goes first, which mostly rules out the others.
      std::size_t count = 0;
      for (const std::uint32_t stretch : found) {
        found[count] = stretch;
        count += static_cast<std::size_t>(std::min(point.x - boxes[stretch].min.x, boxes[stretch].max.y - point.y) > 0);
      }
      std::size_t nearest = 0;
      for (std::size_t i = 1; i < count; ++i)
        nearest = boxes[found[i]].max.x > boxes[found[nearest]].max.x ? i : nearest;
      if (count > 0) std::swap(found[0], found[nearest]);
      for (const std::uint32_t stretch : std::span(found).first(count)) {
        if (boxes[stretch].max.x < needed) continue;
        shoot(graph, point, stretches[stretch], hit);
        if (hit.link != none) needed = std::min(hit.upwards.from.x, hit.upwards.to.x);
      }
      if (left <= needed) break;
      reach *= 4;
      right = std::exchange(left, std::max(needed, point.x - reach));
    }
    shots[done].link = hit.link;
  }
  return {};
}

}  // namespace

void sweep_rays(const Graph& graph, std::span<Shot> shots) {
  const auto height = [](const Shot& shot) { return shot.from.y; };
  std::ranges::sort(shots, {}, height);
  const auto first_shot_from = [&](double y) {
    return static_cast<std::size_t>(std::ranges::lower_bound(shots, y, {}, height) - shots.begin());
  };

  // Each wall is on two lists: that of the first shot that it stands in the way of, and that of the first above it.
  using Standing = std::set<Wall, IsLeftOf>;
  struct Entry {
    Wall wall;
    std::uint32_t next_to_enter;
    std::uint32_t next_to_leave;
    Standing::iterator place;
  };
  std::vector<Entry> entries;
  std::vector<std::uint32_t> entering(shots.size(), none);
  std::vector<std::uint32_t> leaving(shots.size() + 1, none);
  for_each_chain(graph, [&](const Stretch& whole) {
    for (std::uint32_t at = whole.first; at < whole.last; ++at) {
      const Wall wall = Wall::of({graph.point(at), graph.point(at + 1)}, whole.chain);
      const std::size_t first = first_shot_from(wall.upwards.from.y);
      const std::size_t end = first_shot_from(wall.upwards.to.y);
      const auto number = static_cast<std::uint32_t>(entries.size());
      if (first < end)
        entries.push_back({wall, std::exchange(entering[first], number), std::exchange(leaving[end], number)});
    }
  });

  Standing standing;
  for (std::size_t shot = 0; shot < shots.size(); ++shot) {
    for (std::uint32_t at = leaving[shot]; at != none; at = entries[at].next_to_leave)
      standing.erase(entries[at].place);
    for (std::uint32_t at = entering[shot]; at != none; at = entries[at].next_to_enter)
      entries[at].place = standing.insert(entries[at].wall).first;
    const auto beyond = standing.lower_bound(shots[shot].from);
    shots[shot].link = beyond == standing.begin() ? none : std::prev(beyond)->link;
  }
}

void shoot_rays(const Graph& graph, std::span<Shot> shots) {
  if (shots.size() > few_shots) {
    const std::span<Shot> left = shoot_through_index(graph, shots);
    if (!left.empty()) sweep_rays(graph, left);
    return;
  }
  for (Shot& shot : shots) {
    Wall hit;
    for_each_chain(graph, [&](const Stretch& whole) { shoot(graph, shot.from, whole, hit); });
    shot.link = hit.link;
  }
}

}  // namespace elbowroom::overlay
