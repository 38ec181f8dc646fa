// A constrained Delaunay mesh that grows to the right, behind a sweep line.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/turn.hpp"
#include "elbowroom/triangulation.hpp"
#include "mesh/conflict.hpp"
#include "mesh/mesh.hpp"

namespace elbowroom::mesh {

/// Each stretch of the sweep line that is inside has a front: a list of nodes, from the floor up to the ceiling, with
/// triangles or the outside behind it. It bulges towards the line, since every dent is filled at once. So only the
/// edges that face a new vertex can need a flip, as when a point joins a convex hull.
class Fronts {
 public:
  using Node = std::uint32_t;

  Fronts(std::span<const Point> points, std::size_t most_triangles)
      : points_(points), outline_(static_cast<HalfEdge>(3 * most_triangles)), corners_(outline_) {
    nodes_.reserve(2 * points.size());
    twins_.reserve(outline_ + 1 + nodes_.capacity());
    twins_.resize(outline_ + 1);
  }

  [[nodiscard]] std::size_t flips() const { return flips_; }

  /// A new front, of one node.
  Node start(Vertex vertex) {
    nodes_.push_back({vertex, none, none});
    twins_.push_back(outline_);
    return static_cast<Node>(nodes_.size() - 1);
  }

  /// Each follows an edge of the outline from an end of a front, and returns the new end.
  Node extend_down(Node bottom, Vertex vertex) { return fill_from_bottom(join(start(vertex), bottom).first); }
  Node extend_up(Node top, Vertex vertex) { return fill_from_top(join(top, start(vertex)).second); }

  /// Cuts a front in two, from its rightmost node to `vertex`. Returns the top of the lower part, and the bottom of the
  /// upper. `top` is that of the whole, and then that of the upper part.
  std::pair<Node, Node> split(Node rightmost, Vertex vertex, Node& top) {
    const Node copy = start(nodes_[rightmost].vertex);
    take_over(copy, rightmost);
    if (top == rightmost) top = copy;
    const Node lower = join(rightmost, start(vertex)).second;
    const Node upper = join(start(vertex), copy).first;
    link(side_of(rightmost), side_of(upper));
    return {fill_from_top(lower), fill_from_bottom(upper)};
  }

  /// Gives `heir` the place of `old` under the rest of its front.
  void take_over(Node heir, Node old) {
    if (nodes_[old].up == none) return;
    join(heir, nodes_[old].up);
    link(side_of(heir), twins_[side_of(old)]);
  }

  /// Once every front has closed.
  [[nodiscard]] Triangulation finish() && {
    Triangulation mesh{{points_.begin(), points_.end()},
                       std::move(corners_),
                       std::vector<HalfEdge>(size_),
                       std::vector<std::uint8_t>(size_)};
    mesh.triangles.resize(size_);
    for (HalfEdge edge = 0; edge < size_; ++edge) {
      mesh.half_edges[edge] = std::min(twins_[edge], size_);
      mesh.constrained[edge] = static_cast<std::uint8_t>(twins_[edge] >= size_);
    }
    return mesh;
  }

 private:
  static constexpr Node none = ~Node{0};

  struct Links {
    Vertex vertex;
    Node down;
    Node up;
  };

  /// The open side of the edge from a node upwards. It is a twin like any other, so flips keep it up to date.
  [[nodiscard]] HalfEdge side_of(Node node) const { return outline_ + 1 + node; }
  [[nodiscard]] Point point_of(Node node) const { return points_[nodes_[node].vertex]; }

  std::pair<Node, Node> join(Node down, Node up) {
    nodes_[down].up = up;
    nodes_[up].down = down;
    return {down, up};
  }

  void link(HalfEdge a, HalfEdge b) {
    twins_[a] = b;
    twins_[b] = a;
  }

  Node fill_from_bottom(Node bottom) {
    while (nodes_[nodes_[bottom].up].up != none && fill(nodes_[bottom].up)) make_delaunay(size_ - 2);
    return bottom;
  }

  Node fill_from_top(Node top) {
    while (nodes_[nodes_[top].down].down != none && fill(nodes_[top].down)) make_delaunay(size_ - 1);
    return top;
  }

  /// Covers a node with a triangle, if it is in a dent.
  bool fill(Node node) {
    const auto [vertex, down, up] = nodes_[node];
    if (turn(point_of(down), point_of(up), points_[vertex]) <= 0) return false;
    corners_[size_] = nodes_[down].vertex;
    corners_[size_ + 1] = nodes_[up].vertex;
    corners_[size_ + 2] = vertex;
    link(size_ + 1, twins_[side_of(node)]);
    link(size_ + 2, twins_[side_of(down)]);
    link(size_, side_of(down));
    join(down, up);
    size_ += 3;
    return true;
  }

  /// Lawson's flips, round the corner that faces `edge`.
  void make_delaunay(HalfEdge edge) {
    const Vertex hub = corners_[previous(edge)];
    while (true) {
      const HalfEdge twin = twins_[edge];
      if (twin < outline_ && in_conflict(points_[corners_[edge]], points_[corners_[twin]], points_[hub],
                                         points_[corners_[previous(twin)]])) {
        corners_[edge] = corners_[previous(twin)];
        corners_[twin] = hub;
        link(edge, twins_[previous(twin)]);
        link(twin, twins_[previous(edge)]);
        link(previous(edge), previous(twin));
        doubtful_.push_back(next(twin));
        ++flips_;
      } else if (doubtful_.empty()) {
        return;
      } else {
        edge = doubtful_.back();
        doubtful_.pop_back();
      }
    }
  }

  std::span<const Point> points_;
  HalfEdge outline_;  // the twin of a half-edge that has none
  HalfEdge size_ = 0;
  std::vector<Vertex> corners_;
  std::vector<HalfEdge> twins_;  // of the triangles' half-edges, of `outline_`, and of the nodes' sides
  std::vector<Links> nodes_;
  std::vector<HalfEdge> doubtful_;
  std::size_t flips_ = 0;
};

}  // namespace elbowroom::mesh
