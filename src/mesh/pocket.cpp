#include "mesh/pocket.hpp"

#include <numeric>
#include <span>
#include <utility>

#include "core/circle_side.hpp"
#include "core/turn.hpp"

namespace elbowroom::mesh {

void Pocket::fill(Random& random) {
  take_out_all_but_ends(random);
  const auto last = static_cast<Vertex>(points.size() - 1);
  corners.assign({0, order_.front(), last});
  twins.assign(3, no_edge);
  leaving.resize(points.size());
  for (HalfEdge edge = 0; edge < 3; ++edge) leaving[corners[edge]] = edge;
  for (const Vertex vertex : std::span(order_).subspan(1)) put_back(vertex);
}

void Pocket::take_out_all_but_ends(Random& random) {
  neighbours_.clear();
  for (Vertex vertex = 0; vertex < points.size(); ++vertex) neighbours_.push_back({vertex - 1, vertex + 1});
  order_.resize(points.size() - 2);
  std::iota(order_.begin(), order_.end(), 1U);
  const auto is_nearer = [&](Vertex a, Vertex b) {
    return cross_sign(points.front(), points.back(), points[b], points[a]) > 0;
  };
  for (std::size_t left = order_.size(); left > 1;) {
    Vertex& vertex = order_[random.below(left)];
    const auto [before, after] = neighbours_[vertex];
    // Without a vertex that is nearer the constraint than both its neighbours, the rest might be no pocket.
    if (is_nearer(vertex, before) && is_nearer(vertex, after)) continue;
    neighbours_[before].after = after;
    neighbours_[after].before = before;
    std::swap(vertex, order_[--left]);
  }
}

void Pocket::put_back(Vertex vertex) {
  const auto [before, after] = neighbours_[vertex];
  const auto first = static_cast<HalfEdge>(corners.size());
  corners.insert(corners.end(), {after, before, vertex});
  twins.insert(twins.end(), {no_edge, no_edge, no_edge});
  link(first, leaving[before]);
  leaving[before] = first + 1;
  leaving[vertex] = first + 2;

  // The vertex may lie inside what is there, so an edge also goes if it does not face the vertex.
  bool any_forced = false;
  for (doubtful_.assign(1, first); !doubtful_.empty();) {
    const HalfEdge edge = doubtful_.back();
    doubtful_.pop_back();
    const HalfEdge twin = twins[edge];
    if (twin == no_edge) continue;
    if (is_delaunay(twin)) {
      if (turn(points[from(edge)], points[to(edge)], points[vertex]) > 0) continue;
      any_forced = true;
    }
    flip(edge);
    doubtful_.insert(doubtful_.end(), {edge, next(twin)});
  }
  if (any_forced) restore_delaunay(vertex);
}

void Pocket::restore_delaunay(Vertex vertex) {
  for (HalfEdge edge = around(leaving[vertex]); edge != no_edge; edge = around(edge)) doubtful_.push_back(edge);
  while (!doubtful_.empty()) {
    const HalfEdge edge = doubtful_.back();
    doubtful_.pop_back();
    const HalfEdge twin = twins[edge];
    if (twin == no_edge || is_delaunay(edge)) continue;
    flip(edge);
    doubtful_.insert(doubtful_.end(), {edge, next(edge), twin, next(twin)});
  }
}

bool Pocket::is_delaunay(HalfEdge edge) const {
  return circle_side(points[from(edge)], points[to(edge)], points[apex(edge)], points[apex(twins[edge])]) <= 0;
}

void Pocket::flip(HalfEdge edge) {
  const auto take_over = [&](HalfEdge slot, HalfEdge old) {
    corners[slot] = corners[old];
    twins[slot] = twins[old];
    (twins[old] == no_edge ? leaving[corners[old]] : twins[twins[old]]) = slot;
  };
  const HalfEdge twin = twins[edge];
  take_over(edge, previous(twin));
  take_over(twin, previous(edge));
  link(previous(edge), previous(twin));
}

}  // namespace elbowroom::mesh
