#include "mesh/small_ring.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/turn.hpp"
#include "elbowroom/predicates.hpp"
#include "mesh/conflict.hpp"
#include "mesh/mesh.hpp"

namespace elbowroom::mesh {
namespace {

/// A set of them is a word.
constexpr std::size_t most_vertices = 64;

bool is_simple(std::span<const Point> closed) {
  const std::size_t count = closed.size() - 1;
  std::array<std::array<double, most_vertices>, 4> sides;
  auto& [left, bottom, right, top] = sides;
  for (std::size_t edge = 0; edge < count; ++edge) {
    const Box box = bounds(Segment{closed[edge], closed[edge + 1]});
    for (std::size_t other = edge + 1 == count ? 1 : 0; other + 1 < edge; ++other) {
      const double gap = std::max(std::max(left[other] - box.max.x, box.min.x - right[other]),
                                  std::max(bottom[other] - box.max.y, box.min.y - top[other]));
      if (gap <= 0 && intersects(Segment{closed[edge], closed[edge + 1]}, Segment{closed[other], closed[other + 1]}))
        return false;
    }
    left[edge] = box.min.x;
    bottom[edge] = box.min.y;
    right[edge] = box.max.x;
    top[edge] = box.max.y;
  }
  return true;
}

class EarCutter {
 public:
  /// `mesh` has the closed ring, which is simple, and room for the triangles.
  EarCutter(Triangulation& mesh, const Box& box)
      : points_(mesh.points.data()),
        corners_(mesh.triangles.data()),
        twins_(mesh.half_edges.data()),
        outline_(static_cast<HalfEdge>(mesh.triangles.size())),
        error_((box.width() * box.height()) * (4 * cross_error) + underflow_error) {
    const auto count = static_cast<Vertex>(mesh.points.size() - 1);
    const auto lowest = static_cast<Vertex>(std::min_element(points_, points_ + count) - points_);
    const bool forwards = turn(points_[(lowest == 0 ? count : lowest) - 1], points_[lowest], points_[lowest + 1]) > 0;
    for (Vertex vertex = 0, last = count - 1; vertex < count; last = vertex++) {
      (forwards ? after_ : before_)[last] = vertex;
      (forwards ? before_ : after_)[vertex] = last;
      beyond_[vertex] = outline_;
    }
    for (Vertex vertex = 0; vertex < count; ++vertex) classify(vertex);
  }

  /// False if the ring has no area.
  bool cut_all() {
    Vertex tip = 0;
    for (HalfEdge first = 0; first < outline_; first += 3) {
      for (std::size_t tries = 0; !is_ear(tip); tip = after_[tip]) {
        if (++tries > most_vertices) return false;
      }
      const Vertex from = before_[tip];
      const Vertex to = after_[tip];
      corners_[first] = from;
      corners_[first + 1] = tip;
      corners_[first + 2] = to;
      link(first, beyond_[from]);
      link(first + 1, beyond_[tip]);
      link(first + 2, first + 3 == outline_ ? beyond_[to] : outline_);
      beyond_[from] = first + 2;
      after_[from] = to;
      before_[to] = from;
      if (first + 3 == outline_) break;
      classify(from);
      classify(to);
      tip = after_[to];  // passing one over keeps the triangles small, and the flips few
    }
    return true;
  }

 private:
  void classify(Vertex vertex) {
    const bool is_dent = turn(points_[before_[vertex]], points_[vertex], points_[after_[vertex]]) <= 0;
    dents_ = (dents_ & ~(std::uint64_t{1} << vertex)) | std::uint64_t{is_dent} << vertex;
  }

  /// If any vertex is in a corner's triangle, then one that is not convex is.
  [[nodiscard]] bool is_ear(Vertex tip) const {
    if ((dents_ >> tip & 1) != 0) return false;
    const Point a = points_[before_[tip]];
    const Point b = points_[tip];
    const Point c = points_[after_[tip]];
    for (auto rest = dents_ & ~(std::uint64_t{1} << before_[tip] | std::uint64_t{1} << after_[tip]); rest != 0;
         rest &= rest - 1) {
      const Point p = points_[std::countr_zero(rest)];
      if (std::min(std::min(cross(b - a, p - a), cross(c - b, p - b)), cross(a - c, p - c)) < -error_) continue;
      if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
    }
    return true;
  }

  void link(HalfEdge edge, HalfEdge twin) {
    twins_[edge] = twin;
    if (twin != outline_) twins_[twin] = edge;
  }

  const Point* points_;
  Vertex* corners_;
  HalfEdge* twins_;
  HalfEdge outline_;  // the twin of a half-edge that has none
  double error_;      // of a cross product of steps within the ring's box
  std::uint64_t dents_ = 0;
  std::array<Vertex, most_vertices> before_;  // in what is left of the ring, anticlockwise
  std::array<Vertex, most_vertices> after_;
  std::array<HalfEdge, most_vertices> beyond_;  // the half-edge outside the edge that starts at each vertex
};

/// Lawson's flips.
void make_delaunay(Triangulation& mesh) {
  const Point* const points = mesh.points.data();
  Vertex* const corners = mesh.triangles.data();
  HalfEdge* const twins = mesh.half_edges.data();
  const auto outline = static_cast<HalfEdge>(mesh.triangles.size());
  const auto take_over = [&](HalfEdge slot, HalfEdge old) {
    corners[slot] = corners[old];
    twins[slot] = twins[old];
    if (twins[old] != outline) twins[twins[old]] = slot;
  };
  // A diagonal keeps its number through flips, so that a word can hold the set of those in doubt.
  std::array<HalfEdge, most_vertices> halves;
  std::array<std::uint8_t, 3 * most_vertices> numbers;
  constexpr std::uint8_t none = most_vertices - 1;
  numbers.fill(none);
  std::uint64_t doubtful = 0;
  for (HalfEdge triangle = 0; 3 * triangle + 3 < outline; ++triangle) {
    halves[triangle] = 3 * triangle + 2;
    numbers[halves[triangle]] = numbers[twins[halves[triangle]]] = static_cast<std::uint8_t>(triangle);
    doubtful |= std::uint64_t{1} << triangle;
  }
  while (doubtful != 0) {
    const int diagonal = std::countr_zero(doubtful);
    doubtful &= doubtful - 1;
    const HalfEdge edge = halves[diagonal];
    const HalfEdge twin = twins[edge];
    if (!in_conflict(points[corners[edge]], points[corners[twin]], points[corners[previous(edge)]],
                     points[corners[previous(twin)]]))
      continue;
    for (const auto& [slot, old] : {std::pair(edge, previous(twin)), std::pair(twin, previous(edge))}) {
      take_over(slot, old);
      numbers[slot] = std::exchange(numbers[old], diagonal);
      halves[numbers[slot]] = slot;
      doubtful |= std::uint64_t{1} << numbers[slot] | std::uint64_t{1} << numbers[next(slot)];
    }
    twins[previous(edge)] = previous(twin);
    twins[previous(twin)] = halves[diagonal] = previous(edge);
    doubtful &= ~(std::uint64_t{1} << none);
  }
}

}  // namespace

std::optional<Triangulation> triangulate_small_ring(const Region& region) {
  const std::size_t count = region.vertex_count();
  if (region.ring_count() != 1 || count < 3 || count > most_vertices || !(magnitude(region.bounds()) < 1e150) ||
      !is_simple(region.points()))
    return {};
  const std::size_t size = 3 * (count - 2);
  Triangulation mesh{{region.points().begin(), region.points().end()},
                     std::vector<Vertex>(size),
                     std::vector<HalfEdge>(size),
                     std::vector<std::uint8_t>(size)};
  if (!EarCutter(mesh, region.bounds()).cut_all()) return {};
  make_delaunay(mesh);
  for (std::size_t edge = 0; edge < size; ++edge)
    mesh.constrained[edge] = static_cast<std::uint8_t>(mesh.half_edges[edge] == size);
  return mesh;
}

}  // namespace elbowroom::mesh
