#include "mesh/inserter.hpp"

#include <algorithm>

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

/// `locate`, or `no_edge` where the way leaves the territory.
inline HalfEdge walk(const Mesh& mesh, Point point, HalfEdge edge, Territory territory) {
  if (!territory.holds(mesh.from(edge)) || !territory.holds(mesh.to(edge))) return no_edge;
  if (mesh.from(edge) == ghost || mesh.to(edge) == ghost) edge = real_side(mesh, edge);
  Point from = mesh.points[mesh.from(edge)];
  Point to = mesh.points[mesh.to(edge)];
  const int side = turn(from, to, point);
  if (side < 0 || (side == 0 && mesh.apex(edge) == ghost)) {
    edge = mesh.twins[edge];
    std::swap(from, to);
  }
  // The point is never right of `edge`.
  while (true) {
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
}

bool spoils_ghost(const Point* points, Vertex a, Vertex b, Vertex c, Point point) {
  if (a == ghost) return in_conflict_with_ghost(points[b], points[c], point);
  if (b == ghost) return in_conflict_with_ghost(points[c], points[a], point);
  return in_conflict_with_ghost(points[a], points[b], point);
}

}  // namespace

HalfEdge locate(const Mesh& mesh, Point point, HalfEdge start) { return walk(mesh, point, start, {}); }

bool Inserter::insert(Vertex vertex, HalfEdge start, HalfEdge room) {
  const Point point = mesh_.points[vertex];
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
  const std::size_t size = std::max<std::size_t>(64, 2 * sides_.size());
  sides_.resize(size);
  rim_.resize(size);
  slots_.resize(size);
}

/// The cavity has no vertex inside, so its triangles form a tree and none is met twice.
bool Inserter::dig_cavity(Point point, HalfEdge first) {
  const Point* const points = mesh_.points.data();
  const Vertex* const corners = mesh_.corners.data();
  const HalfEdge* const twins = mesh_.twins.data();
  const Territory territory = territory_;
  if (sides_.empty()) grow_buffers();
  sides_[0] = {corners[first], corners[first + 1], twins[first]};
  sides_[1] = {corners[first + 1], corners[first + 2], twins[first + 1]};
  sides_[2] = {corners[first + 2], corners[first], twins[first + 2]};
  slots_[0] = first;
  std::size_t dug = 1;
  std::size_t rim_size = 0;
  for (std::size_t i = 0; i <= 2 * dug; ++i) {
    if (2 * dug + 3 > sides_.size()) [[unlikely]]
      grow_buffers();
    const Side side = sides_[i];
    const HalfEdge left = previous(side.outer);
    const Vertex apex = corners[left];
    if (any_ghost(side.from, side.to, apex) || !territory.holds(apex)) [[unlikely]] {
      const bool spoilt = any_ghost(side.from, side.to, apex)
                              ? spoils_ghost(points, side.to, side.from, apex, point)
                              : in_conflict(points[side.to], points[side.from], points[apex], point);
      if (!spoilt) {
        rim_[rim_size++] = side;
        continue;
      }
      if (!territory.holds(apex)) return false;
      sides_[2 * dug + 1] = {side.from, apex, twins[next(side.outer)]};
      sides_[2 * dug + 2] = {apex, side.to, twins[left]};
      slots_[dug++] = side.outer - side.outer % 3;
      continue;
    }
    // The answer cannot be predicted, so both outcomes are written and it only moves the counts.
    const bool spoilt = in_conflict(points[side.to], points[side.from], points[apex], point);
    sides_[2 * dug + 1] = {side.from, apex, twins[next(side.outer)]};
    sides_[2 * dug + 2] = {apex, side.to, twins[left]};
    slots_[dug] = side.outer - side.outer % 3;
    rim_[rim_size] = side;
    dug += static_cast<std::size_t>(spoilt);
    rim_size += static_cast<std::size_t>(!spoilt);
  }
  rim_size_ = rim_size;
  return true;
}

void Inserter::fill_cavity(Vertex vertex, HalfEdge room) {
  Vertex* const corners = mesh_.corners.data();
  HalfEdge* const twins = mesh_.twins.data();
  HalfEdge* const leaving = mesh_.leaving.data();
  HalfEdge leaving_ghost = no_edge;
  slots_[rim_size_ - 2] = room;
  slots_[rim_size_ - 1] = room + 3;
  for (std::size_t i = 0; i < rim_size_; ++i) {
    const Side side = rim_[i];
    const HalfEdge base = slots_[i];
    corners[base] = side.from;
    corners[base + 1] = side.to;
    corners[base + 2] = vertex;
    twins[base] = side.outer;
    twins[side.outer] = base;
    (side.from == ghost ? leaving_ghost : leaving[side.from]) = base;
  }
  // Each new triangle's neighbour is the one whose base starts where its own ends.
  for (std::size_t i = 0; i < rim_size_; ++i) {
    const Vertex to = rim_[i].to;
    const HalfEdge inwards = slots_[i] + 1;
    const HalfEdge outwards = (to == ghost ? leaving_ghost : leaving[to]) + 2;
    twins[inwards] = outwards;
    twins[outwards] = inwards;
  }
  leaving[vertex] = slots_[0] + 2;
}

}  // namespace elbowroom::mesh
