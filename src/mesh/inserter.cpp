#include "mesh/inserter.hpp"

#include <algorithm>
#include <limits>

#include "mesh/conflict.hpp"

namespace elbowroom::mesh {
namespace {

/// No vertex but the ghost has the top bit.
bool any_ghost(Vertex a, Vertex b, Vertex c) { return (a | b | c) >> 31 != 0; }

/// The half-edge of a ghost triangle that lies along the hull.
HalfEdge real_side(const Mesh& mesh, HalfEdge edge) {
  while (mesh.apex(edge) != ghost) edge = next(edge);
  return edge;
}

/// A half-edge near `point`, found along the straight line from the start of `first`, or `no_edge` where that leaves
/// the territory.
HalfEdge approach(const Mesh& mesh, Point point, HalfEdge first, Territory territory) {
  const Point origin = mesh.points[mesh.from(first)];
  const auto is_left = [&](Vertex vertex) { return turn(origin, point, mesh.points[vertex]) > 0; };
  HalfEdge edge = first;
  HalfEdge outside = first;
  while (mesh.is_ghost(edge) || is_left(mesh.to(edge)) || !is_left(mesh.apex(edge))) {
    if (mesh.apex(edge) == ghost) outside = edge;
    edge = mesh.around(edge);
    if (edge == first) return outside;
  }
  // The line leaves each triangle through `edge`.
  edge = next(edge);
  while (territory.holds(mesh.from(edge)) && territory.holds(mesh.to(edge))) {
    if (turn(mesh.points[mesh.from(edge)], mesh.points[mesh.to(edge)], point) >= 0) return edge;
    edge = mesh.twins[edge];
    if (mesh.apex(edge) == ghost) return edge;
    edge = is_left(mesh.apex(edge)) ? next(edge) : previous(edge);
  }
  return no_edge;
}

[[gnu::noinline]] HalfEdge walk_again(const Mesh& mesh, Point point, HalfEdge start, Territory territory);

/// `locate`, or `no_edge` where the way leaves the territory. It crosses any edge that has the point beyond it. That
/// is quickest, but among slivers it can stray far, so when its `patience` runs out it starts again in a straight line.
inline HalfEdge walk(const Mesh& mesh, Point point, HalfEdge edge, Territory territory, std::uint32_t patience = 16) {
  if (edge == no_edge || !territory.holds(mesh.from(edge)) || !territory.holds(mesh.to(edge))) return no_edge;
  const HalfEdge start = mesh.from(edge) == ghost ? next(edge) : edge;
  if (mesh.from(edge) == ghost || mesh.to(edge) == ghost) edge = real_side(mesh, edge);
  Point from = mesh.points[mesh.from(edge)];
  Point to = mesh.points[mesh.to(edge)];
  const int side = turn(from, to, point);
  if (side < 0 || (side == 0 && mesh.apex(edge) == ghost)) {
    edge = mesh.twins[edge];
    std::swap(from, to);
  }
  // The point is never right of `edge`.
  for (; patience > 0; --patience) {
    const Vertex corner = mesh.apex(edge);
    if (!territory.holds(corner)) return no_edge;
    if (corner == ghost) return edge;
    const Point apex = mesh.points[corner];
    if (turn(point, to, apex) < 0) {
      edge = mesh.twins[next(edge)];
      from = apex;
    } else if (turn(point, apex, from) < 0) {
      edge = mesh.twins[previous(edge)];
      to = apex;
    } else {
      return edge;
    }
  }
  return walk_again(mesh, point, start, territory);
}

HalfEdge walk_again(const Mesh& mesh, Point point, HalfEdge start, Territory territory) {
  return walk(mesh, point, approach(mesh, point, start, territory), territory,
              std::numeric_limits<std::uint32_t>::max());
}

[[gnu::noinline]] bool spoils_ghost(const Point* points, Vertex a, Vertex b, Vertex c, const Point& point) {
  if (a == ghost) return in_conflict_with_ghost(points[b], points[c], point);
  if (b == ghost) return in_conflict_with_ghost(points[c], points[a], point);
  return in_conflict_with_ghost(points[a], points[b], point);
}

/// Whether `point` spoils the triangle that lies right of the edge from `from` to `to`.
[[gnu::always_inline]] inline bool spoils(const Point* points, Vertex from, Vertex to, Vertex apex,
                                          const Point& point) {
  return any_ghost(from, to, apex) ? spoils_ghost(points, to, from, apex, point)
                                   : in_conflict(points[to], points[from], points[apex], point);
}

[[gnu::noinline]] Conflicts spoils_with_care(const Point* points, Vertex from, Vertex middle, Vertex to, Vertex left,
                                             Vertex right, const Point& point) {
  return {spoils(points, from, middle, left, point), spoils(points, middle, to, right, point)};
}

/// The same for the edge from `from` to `middle`, whose apex is `left`, and the one from there to `to`.
[[gnu::always_inline]] inline Conflicts spoils(const Point* points, Vertex from, Vertex middle, Vertex to, Vertex left,
                                               Vertex right, const Point& point) {
  if (Conflicts both{};
      !any_ghost(from, middle | left, to | right) &&
      find_conflicts(points[from], points[middle], points[to], points[left], points[right], point, both)) [[likely]]
    return both;
  return spoils_with_care(points, from, middle, to, left, right, point);
}

}  // namespace

HalfEdge locate(const Mesh& mesh, Point point, HalfEdge start) { return walk(mesh, point, start, {}); }

#ifndef ELBOWROOM_COMPACT
[[gnu::flatten]]
#endif
bool Inserter::insert(Vertex vertex, HalfEdge start, HalfEdge room) {
  const Point& point = mesh_.points[vertex];
  const HalfEdge found = walk(mesh_, point, start, territory_);
  if (found == no_edge) return false;
  const HalfEdge first = found - found % 3;
  for (HalfEdge edge = first; edge < first + 3; ++edge) {
    if (const Vertex corner = mesh_.from(edge); corner != ghost && mesh_.points[corner] == point) {
      mesh_.originals[vertex] = corner;
      rim_size_ = 0;
      return true;
    }
  }
  if (!dig_cavity(point, first)) return false;
  fill_cavity(vertex, room);
  return true;
}

void Inserter::grow_buffers() {
  const std::size_t size = std::max<std::size_t>(64, 2 * waiting_.size());
  waiting_.resize(size);
  rim_.resize(size);
  slots_.resize(size);
}

/// The cavity has no vertex inside, so its triangles form a tree. Depth first, the rim comes in anticlockwise order.
bool Inserter::dig_cavity(const Point& point, HalfEdge first) {
  const Point* const points = mesh_.points.data();
  const Vertex* const corners = mesh_.corners.data();
  const HalfEdge* const twins = mesh_.twins.data();
  const Territory territory = territory_;
  if (waiting_.empty()) grow_buffers();
  Vertex from = corners[first];
  const auto side_at = [&](HalfEdge inner, Vertex end) {
    return Side{end, twins[inner], corners[previous(twins[inner])], 0};
  };
  // Sides are judged as they are found, so that a branch that was guessed wrongly seldom has to wait for the answer.
  const auto judge = [&](Side & a, Side & b) __attribute__((always_inline)) {
    if (!compact) {
      const Conflicts both = spoils(points, from, a.to, b.to, a.apex, b.apex, point);
      a.is_spoilt = both.first ? 1 : 0;
      b.is_spoilt = both.second ? 1 : 0;
    }
  };
  Side side = side_at(first, corners[first + 1]);
  Side later = side_at(first + 1, corners[first + 2]);
  Side last = side_at(first + 2, from);
  judge(side, later);
  if (!compact) last.is_spoilt = spoils(points, later.to, from, last.apex, point) ? 1 : 0;
  waiting_[0] = last;
  waiting_[1] = later;
  slots_[0] = first;
  std::size_t waiting = 2;
  std::size_t dug = 1;
  std::size_t rim_size = 0;
  while (true) {
    const Vertex to = side.to;
    const Vertex apex = side.apex;
    if (compact ? spoils(points, from, to, apex, point) : side.is_spoilt != 0) {
      if (!territory.holds(apex)) return false;
      if (dug + 4 > slots_.size()) grow_buffers();
      slots_[dug++] = side.outer - side.outer % 3;
      later = side_at(previous(side.outer), to);
      side = side_at(next(side.outer), apex);
      judge(side, later);
      waiting_[waiting++] = later;
    } else {
      rim_[rim_size++] = side;
      if (waiting == 0) break;
      from = to;
      side = waiting_[--waiting];
    }
  }
  rim_size_ = rim_size;
  return true;
}

void Inserter::fill_cavity(Vertex vertex, HalfEdge room) {
  Vertex* const corners = mesh_.corners.data();
  HalfEdge* const twins = mesh_.twins.data();
  HalfEdge* const leaving = mesh_.leaving.data();
  slots_[rim_size_ - 2] = room;
  slots_[rim_size_ - 1] = room + 3;
  HalfEdge last = room + 3;
  Vertex from = rim_[rim_size_ - 1].to;
  for (std::size_t i = 0; i < rim_size_; ++i) {
    const Side side = rim_[i];
    const HalfEdge base = slots_[i];
    corners[base] = from;
    corners[base + 1] = side.to;
    corners[base + 2] = vertex;
    twins[base] = side.outer;
    twins[side.outer] = base;
    twins[base + 2] = last + 1;
    twins[last + 1] = base + 2;
    if (from != ghost) leaving[from] = base;
    from = side.to;
    last = base;
  }
  leaving[vertex] = room + 2;
}

}  // namespace elbowroom::mesh
