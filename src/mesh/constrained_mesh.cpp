#include "mesh/constrained_mesh.hpp"

#include <algorithm>
#include <utility>

#include "core/turn.hpp"

namespace elbowroom::mesh {

ConstrainedMesh::ConstrainedMesh(std::span<const Point> sites) : Mesh(triangulate(sites)), marks_(corners.size()) {}

bool ConstrainedMesh::constrain(std::span<const Constraint> constraints) {
  if (corners.empty()) return true;
  // Most are edges already. Those are found in their given order, which is kinder to the cache.
  constexpr int usual_degree = 10;
  std::vector<Constraint> missing;
  for (Constraint constraint : constraints) {
    constraint.from = originals[constraint.from];
    constraint.to = originals[constraint.to];
    if (constraint.from == constraint.to) continue;
    HalfEdge edge = leaving[constraint.from];
    for (int tried = 0; tried < usual_degree && to(edge) != constraint.to; ++tried) edge = around(edge);
    if (to(edge) == constraint.to) {
      fix(edge, constraint.is_border);
    } else {
      missing.push_back(constraint);
    }
  }
  for (; !missing.empty(); missing.pop_back()) {
    std::swap(missing[random_.below(missing.size())], missing.back());
    if (!insert(missing.back())) return false;
  }
  return true;
}

std::vector<std::uint8_t> ConstrainedMesh::enclosed_triangles() const {
  if (corners.empty()) return {};
  constexpr std::uint8_t unseen = 2;
  std::vector<std::uint8_t> enclosed(corners.size() / 3, unseen);
  std::vector<std::uint32_t> found(enclosed.size() + 1);
  found[0] = static_cast<std::uint32_t>(enclosed.size() - 1);
  enclosed.back() = 0;
  for (std::size_t done = 0, count = 1; done < count; ++done) {
    const std::uint32_t triangle = found[done];
    for (HalfEdge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      // Borders are closed, so every way to a triangle gives it the same value, and no branch is needed.
      const std::uint32_t neighbour = twins[edge] / 3;
      found[count] = neighbour;
      count += enclosed[neighbour] / unseen;
      enclosed[neighbour] = enclosed[triangle] ^ marks_[edge] / border;
    }
  }
  return enclosed;
}

Trace ConstrainedMesh::trace(Vertex start, Vertex end) const {
  Trace result;
  for (start = originals[start], end = originals[end]; start != end;) {
    const auto [edge, is_along] = depart(start, end);
    if (is_along) result.followed.push_back(edge);
    start = is_along ? to(edge) : cross(edge, end, result.crossed);
    if (start != end) result.vertices.push_back(start);
  }
  return result;
}

ConstrainedMesh::Departure ConstrainedMesh::depart(Vertex& start, Vertex& end) const {
  // Turning round both ends in step costs only the lesser degree, so a hub with many spokes is no burden.
  HalfEdge edge = leaving[start];
  for (HalfEdge other = leaving[end];; std::swap(start, end), edge = std::exchange(other, around(edge))) {
    if (to(edge) == end) return {edge, true};
    if (to(edge) == ghost) continue;
    const Point a = points[start];
    const Point b = points[end];
    const int side = turn(a, b, points[to(edge)]);
    if (side == 0 && (a < b) == (a < points[to(edge)])) return {edge, true};
    if (side < 0 && apex(edge) != ghost && apex(edge) != end && turn(a, b, points[apex(edge)]) > 0)
      return {edge, false};
  }
}

Vertex ConstrainedMesh::cross(HalfEdge departure, Vertex end, std::vector<HalfEdge>& crossed) const {
  const Point a = points[from(departure)];
  for (HalfEdge edge = next(departure);;) {
    crossed.push_back(edge);
    const HalfEdge entry = twins[edge];
    const int side = apex(entry) == end ? 0 : turn(a, points[end], points[apex(entry)]);
    if (side == 0) return apex(entry);
    edge = side > 0 ? next(entry) : previous(entry);
  }
}

bool ConstrainedMesh::insert(Constraint constraint) {
  auto [start, end, is_border] = constraint;
  while (start != end) {
    const auto [edge, is_along] = depart(start, end);
    if (is_along) {
      fix(edge, is_border);
      start = to(edge);
    } else {
      crossed_.clear();
      start = cross(edge, end, crossed_);
      if (std::ranges::any_of(crossed_, [&](HalfEdge crossed) { return is_fixed(crossed); })) return false;
      cut_through(edge, is_border);
    }
    is_split = is_split || start != end;
  }
  return true;
}

void ConstrainedMesh::fix(HalfEdge edge, bool is_border) {
  marks_[edge] = marks_[twins[edge]] = (marks_[edge] | fixed) ^ (is_border ? border : 0);
}

void ConstrainedMesh::cut_through(HalfEdge departure, bool is_border) {
  right_rim_.assign(1, departure);
  left_rim_.assign(1, previous(departure));
  for (std::size_t i = 0; i < crossed_.size(); ++i) {
    const HalfEdge entry = twins[crossed_[i]];
    const HalfEdge exit = i + 1 < crossed_.size() ? crossed_[i + 1] : no_edge;
    if (next(entry) != exit) right_rim_.push_back(next(entry));
    if (previous(entry) != exit) left_rim_.push_back(previous(entry));
  }
  std::ranges::reverse(left_rim_);
  // With this, the list has a half-edge of each old triangle.
  crossed_.push_back(right_rim_.back());

  // A rim may run along both sides of one edge. So the new triangles are made apart from the old, and moved in after.
  const auto first_new = static_cast<HalfEdge>(corners.size());
  const HalfEdge right = fill(right_rim_);
  const HalfEdge left = fill(left_rim_);
  link(left, right);
  fix(left, is_border);
  for (HalfEdge edge = first_new; edge < corners.size(); ++edge)
    take_over(crossed_[(edge - first_new) / 3] / 3 * 3 + edge % 3, edge);
  corners.resize(first_new);
  twins.resize(first_new);
  marks_.resize(first_new);
}

HalfEdge ConstrainedMesh::fill(std::span<const HalfEdge> rim) {
  const auto vertex_of = [&](Vertex index) { return index < rim.size() ? from(rim[index]) : to(rim.back()); };
  pocket_.points.clear();
  for (Vertex index = 0; index <= rim.size(); ++index) pocket_.points.push_back(points[vertex_of(index)]);
  pocket_.fill(random_);

  const auto first = static_cast<HalfEdge>(corners.size());
  for (const Vertex index : pocket_.corners) corners.push_back(vertex_of(index));
  for (const HalfEdge twin : pocket_.twins) twins.push_back(twin == no_edge ? no_edge : first + twin);
  marks_.resize(corners.size());
  for (std::size_t index = 0; index < rim.size(); ++index) take_over(first + pocket_.leaving[index], rim[index]);
  return first + pocket_.leaving.back();
}

void ConstrainedMesh::take_over(HalfEdge edge, HalfEdge old) {
  corners[edge] = corners[old];
  marks_[edge] = marks_[old];
  leaving[corners[old]] = edge;
  link(edge, twins[old]);
}

}  // namespace elbowroom::mesh
