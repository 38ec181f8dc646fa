#include "overlay/oriented.hpp"

#include <atomic>
#include <optional>

#include "core/convex.hpp"
#include "core/turn.hpp"
#include "elbowroom/predicates.hpp"
#include "overlay/overlay.hpp"

namespace elbowroom::overlay {
namespace {

void add_rings(const Region& valid, Paths& rings) {
  for (std::size_t ring = 0; ring < valid.ring_count(); ++ring) rings.add(valid.closed_ring(ring));
}

/// What `convex_direction` gives, if rounded arithmetic shows every turn to go one way. Otherwise 0.
int plainly_convex_direction(std::span<const Point> closed, const Box& round) {
  if (closed.size() < 4) return 0;
  Point in = closed.back() - closed[closed.size() - 2];
  const double way = std::copysign(1.0, cross(in, closed[1] - closed[0]));
  const double sure = sure_above(round.max - round.min, round.max - round.min);
  int reversals = 0;  // between going up and not: two for each time round
  for (std::size_t corner = 0; corner + 1 < closed.size(); ++corner) {
    const Point out = closed[corner + 1] - closed[corner];
    if (!(way * cross(in, out) > sure)) return 0;
    reversals += static_cast<int>((in.y > 0) != (out.y > 0));
    in = out;
  }
  return reversals == 2 ? static_cast<int>(way) : 0;
}

bool add_if_convex(std::span<const Point> closed, const Box& round, Paths& rings) {
  const auto begin = std::ssize(rings.points);
  int way = plainly_convex_direction(closed, round);
  if (way != 0) {
    rings.points.insert(rings.points.end(), closed.begin(), closed.end());
    rings.end_path();
  } else if (way = convex_direction(closed); way != 0) {
    rings.add(closed);
  }
  if (way < 0) std::reverse(rings.points.begin() + begin, rings.points.end());
  return way != 0;
}

/// Most rings are simple, and finding that out takes only the first stage of the engine.
bool add_if_simple(std::span<const Point> closed, Paths& rings) {
  struct Buffers {
    Paths ring;
    PairFinder finder;
  };
  // A large ring has buffers of its own, which a monitor cannot disturb and which are not kept afterwards.
  thread_local Buffers kept;
  std::optional<Buffers> own;
  Buffers& buffers = closed.size() > 256 ? own.emplace() : kept;
  Paths& ring = buffers.ring;
  ring.clear();
  ring.add(closed);
  std::vector<Point>& points = ring.points;
  if (points.size() < 4) return false;
  const std::size_t last_edge = points.size() - 2;
  const bool closes_cleanly =
      turn(points[last_edge], points[0], points[1]) != 0 || (points[last_edge] < points[0]) == (points[0] < points[1]);
  std::atomic<bool> simple = closes_cleanly;
  const Paths& paths = ring;
  const auto judge = [&](std::span<const EdgePair> pairs) {
    for (const auto [first, second] : pairs) {
      if ((first != 0 || second != last_edge) && intersects(paths.edge(first), paths.edge(second))) simple = false;
    }
  };
  buffers.finder.find(ring, std::ref(judge));
  if (!simple) return false;

  if (!runs_anticlockwise(points)) std::ranges::reverse(points);
  rings.points.insert(rings.points.end(), points.begin(), points.end());
  rings.end_path();
  return true;
}

}  // namespace

void add_oriented(const Region& region, std::size_t polygon, Paths& rings) {
  const auto [shell, end] = region.rings_of(polygon);
  const std::span<const Point> ring = region.closed_ring(shell);
  if (end == shell + 1 && (add_if_convex(ring, region.bounds(), rings) || add_if_simple(ring, rings))) return;
  Overlay job;
  job.add_polygon(region, polygon);
  add_rings(job.finish(), rings);
}

Paths rings_of(const Region& valid) {
  Paths rings;
  add_rings(valid, rings);
  return rings;
}

}  // namespace elbowroom::overlay
