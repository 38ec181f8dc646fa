#include "mesh/hierarchy.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "core/exact.hpp"
#include "core/random.hpp"
#include "core/turn.hpp"

namespace elbowroom::mesh {
namespace {

/// One vertex in 64. None of the first is, so a small mesh needs no sample and a sample is always smaller.
bool is_sampled(Vertex vertex) { return vertex >= 64 && Random(vertex).below(64) == 0; }

/// Whether two rounded squares of distances are in their true order.
bool clearly_differ(double first, double second) {
  return std::abs(first - second) > 0x1p-50 * (first + second) + underflow_error;
}

/// Whether `a - b` needs no rounding (Knuth's two-sum).
bool subtracts_exactly(double a, double b) {
  const double difference = a - b;
  const double b_part = a - difference;
  return (a - (difference + b_part)) + (b_part - b) == 0;
}

/// The commonest tie, as on a grid: along each axis, the two are at one place, or as far to either side.
bool are_mirrored(Point point, Point a, Point b) {
  const auto mirrored = [](double middle, double one, double other) {
    return one == other ||
           (one - middle == middle - other && subtracts_exactly(one, middle) && subtracts_exactly(middle, other));
  };
  return mirrored(point.x, a.x, b.x) && mirrored(point.y, a.y, b.y);
}

/// Negative if `a` is nearer to `point` than `b` is, and zero if exactly as near.
int compare_distances(Point point, Point a, Point b) {
  const double first = dot(a - point, a - point);
  const double second = dot(b - point, b - point);
  if (clearly_differ(first, second)) return first < second ? -1 : 1;
  if (are_mirrored(point, a, b)) return 0;
  const ExactPoint u = ExactPoint(a) - ExactPoint(point);
  const ExactPoint v = ExactPoint(b) - ExactPoint(point);
  return (dot(u, u) - dot(v, v)).sign();
}

void for_each_neighbour(const Mesh& mesh, Vertex vertex, const auto& visit) {
  const HalfEdge first = mesh.leaving[vertex];
  HalfEdge edge = first;
  do {
    if (mesh.to(edge) != ghost) visit(mesh.to(edge));
    edge = mesh.around(edge);
  } while (edge != first);
}

/// The vertices that are as near to `point` as the `nearest` lie on an empty circle, and edges join them in a ring.
Vertex lowest_as_near(const Mesh& mesh, Point point, Vertex nearest) {
  std::vector<Vertex> waiting{nearest};
  std::set<Vertex> as_near{nearest};
  while (!waiting.empty()) {
    const Vertex vertex = waiting.back();
    waiting.pop_back();
    for_each_neighbour(mesh, vertex, [&](Vertex other) {
      if (as_near.contains(other) || compare_distances(point, mesh.points[other], mesh.points[nearest]) != 0) return;
      as_near.insert(other);
      waiting.push_back(other);
    });
  }
  return *as_near.begin();
}

/// A vertex with no nearer neighbour is a nearest one. It is `ghost` if the steps run out.
Vertex descend_exactly(const Mesh& mesh, Point point, Vertex best, std::size_t most_steps) {
  for (std::size_t step = 0; step < most_steps; ++step) {
    const Vertex centre = best;
    bool tied = false;
    for_each_neighbour(mesh, centre, [&](Vertex other) {
      const int order = compare_distances(point, mesh.points[other], mesh.points[best]);
      if (order < 0) best = other;
      tied |= order == 0;
    });
    if (best == centre) return tied ? lowest_as_near(mesh, point, best) : best;
  }
  return ghost;
}

}  // namespace

bool Hierarchy::AlongLine::operator()(Point a, const Foot& foot) const {
  return cross_sign(foot.along.from, foot.along.to, perpendicular(a), perpendicular(foot.point)) > 0;
}

Hierarchy::Hierarchy(std::span<const Point> points) : mesh_(triangulate(points)), real_edges_(real_edge_count(mesh_)) {
  if (mesh_.corners.empty()) {
    for (const Vertex vertex : sorted_originals(mesh_)) line_.emplace_hint(line_.end(), points[vertex], vertex);
    return;
  }
  std::vector<Point> sampled;
  for (Vertex vertex = 0; vertex < points.size(); ++vertex) {
    if (!is_sampled(vertex) || mesh_.originals[vertex] != vertex) continue;
    sample_.push_back(vertex);
    sampled.push_back(points[vertex]);
  }
  if (!sampled.empty()) coarser_.emplace_back(sampled);
}

HalfEdge Hierarchy::start_for(Point point) const {
  return coarser_.empty() ? 0 : mesh_.leaving[sample_[coarser_.front().vertex_near(point)]];
}

HalfEdge Hierarchy::locate(Point point) const { return mesh::locate(mesh_, point, start_for(point)); }

Vertex Hierarchy::vertex_near(Point point) const {
  if (mesh_.corners.empty()) return nearest_on_line(point);
  const HalfEdge edge = locate(point);
  Vertex best = mesh_.from(edge);
  for (const Vertex other : {mesh_.to(edge), mesh_.apex(edge)}) {
    if (other != ghost && compare_distances(point, mesh_.points[other], mesh_.points[best]) < 0) best = other;
  }
  return best;
}

Vertex Hierarchy::nearest_on_line(Point point) const {
  const auto after = line_.lower_bound(Foot{point, {line_.begin()->first, line_.rbegin()->first}});
  if (after == line_.begin()) return after->second;
  const auto before = std::prev(after);
  if (after == line_.end()) return before->second;
  const int order = compare_distances(point, before->first, after->first);
  return order == 0 ? std::min(before->second, after->second) : (order < 0 ? before : after)->second;
}

Vertex Hierarchy::nearest(Point point, Vertex guess) const {
  if (mesh_.corners.empty()) return nearest_on_line(point);
  constexpr std::size_t few_steps = 2;
  if (const Vertex found = descend_exactly(mesh_, point, guess, few_steps); found != ghost) return found;
  return descend_exactly(mesh_, point, vertex_near(point), mesh_.points.size());
}

Vertex Hierarchy::add_vertex(Point point) {
  const auto vertex = static_cast<Vertex>(mesh_.points.size());
  mesh_.points.push_back(point);
  mesh_.leaving.push_back(no_edge);
  mesh_.originals.push_back(vertex);
  return vertex;
}

void Hierarchy::join(Vertex vertex) {
  const Point point = mesh_.points[vertex];
  real_edges_ = insert(mesh_, vertex, start_for(point), real_edges_);
  if (!is_sampled(vertex) || mesh_.originals[vertex] != vertex) return;
  sample_.push_back(vertex);
  if (coarser_.empty()) coarser_.emplace_back(std::span<const Point>());
  coarser_.front().append(point);
}

void Hierarchy::append(Point point) {
  const Vertex vertex = add_vertex(point);
  if (!mesh_.corners.empty()) return join(vertex);
  if (line_.size() < 2 || turn(line_.begin()->first, line_.rbegin()->first, point) == 0) {
    mesh_.originals[vertex] = line_.emplace(point, vertex).first->second;
  } else {
    *this = Hierarchy(mesh_.points);
  }
}

void Hierarchy::append(std::span<const Point> points) {
  // Starting afresh takes about an eighth of the time for each point.
  if (points.size() > mesh_.points.size() / 8) {
    std::vector<Point> all = mesh_.points;
    all.insert(all.end(), points.begin(), points.end());
    *this = Hierarchy(all);
    return;
  }
  // A copy, since the points may be our own.
  const std::vector<Point> added(points.begin(), points.end());
  std::map<Point, Vertex> firsts;
  std::vector<Vertex> order;
  std::vector<std::pair<Vertex, Vertex>> repeats;
  for (const Point point : added) {
    if (mesh_.corners.empty()) {
      append(point);
      continue;
    }
    const Vertex vertex = add_vertex(point);
    const Vertex first = firsts.emplace(point, vertex).first->second;
    if (first == vertex) {
      order.push_back(vertex);
    } else {
      repeats.emplace_back(vertex, first);
    }
  }
  // In a random order, a point changes few triangles.
  Random random(0);
  for (std::size_t left = order.size(); left > 0; --left) {
    std::swap(order[left - 1], order[random.below(left)]);
    join(order[left - 1]);
  }
  for (const auto& [repeat, first] : repeats) mesh_.originals[repeat] = mesh_.originals[first];
}

}  // namespace elbowroom::mesh
