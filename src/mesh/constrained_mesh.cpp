#include "mesh/constrained_mesh.hpp"

#include <algorithm>
#include <utility>

#include "core/circle_side.hpp"
#include "core/turn.hpp"

namespace elbowroom::mesh {
namespace {

template <class Item>
Item take_any(std::vector<Item>& items, Random& random) {
  const Item item = std::exchange(items[random.below(items.size())], Item(items.back()));
  items.pop_back();
  return item;
}

}  // namespace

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
  while (!missing.empty()) {
    if (!insert(take_any(missing, random_))) return false;
  }
  return true;
}

std::vector<std::uint8_t> ConstrainedMesh::enclosed_triangles() const {
  if (corners.empty()) return {};
  constexpr std::uint8_t unseen = 2;
  std::vector<std::uint8_t> enclosed(corners.size() / 3, unseen);
  std::vector<std::uint32_t> open{static_cast<std::uint32_t>(enclosed.size() - 1)};
  enclosed.back() = 0;
  while (!open.empty()) {
    const std::uint32_t triangle = open.back();
    open.pop_back();
    for (HalfEdge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const std::uint32_t neighbour = twins[edge] / 3;
      if (enclosed[neighbour] != unseen) continue;
      enclosed[neighbour] = enclosed[triangle] ^ ((marks_[edge] & border) != 0 ? 1 : 0);
      open.push_back(neighbour);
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
      continue;
    }
    crossed_.clear();
    start = cross(edge, end, crossed_);
    if (std::ranges::any_of(crossed_, [&](HalfEdge crossed) { return is_fixed(crossed); })) return false;
    cut_through(edge, is_border);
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
  restore_delaunay(first_new);
  for (HalfEdge edge = first_new; edge < corners.size(); ++edge)
    take_over(crossed_[(edge - first_new) / 3] / 3 * 3 + edge % 3, edge);
  corners.resize(first_new);
  twins.resize(first_new);
  marks_.resize(first_new);
}

HalfEdge ConstrainedMesh::fill(std::span<const HalfEdge> rim) {
  const auto count = static_cast<std::uint32_t>(rim.size());
  sides_.clear();
  untried_.clear();
  for (std::uint32_t i = 0; i < count; ++i) {
    sides_.push_back({from(rim[i]), rim[i], i - 1, i + 1});
    if (i > 0) untried_.push_back(i);
  }
  sides_.push_back({to(rim.back()), no_edge, count - 1, 0});

  // Every vertex of the rim can see the constraint, along an edge that was crossed. So each convex corner is an ear.
  while (!untried_.empty()) {
    Side& second = sides_[take_any(untried_, random_)];
    Side& first = sides_[second.before];
    Side& third = sides_[second.after];
    second.is_waiting = turn(points[first.from], points[second.from], points[third.from]) <= 0;
    if (second.is_waiting) continue;
    first.edge = add_ear(first, second, third.from);
    first.is_behind_ear = true;
    first.after = second.after;
    third.before = second.before;
    for (const std::uint32_t neighbour : {second.before, second.after}) {
      if (std::exchange(sides_[neighbour].is_waiting, false)) untried_.push_back(neighbour);
    }
  }
  return sides_.front().edge;
}

HalfEdge ConstrainedMesh::add_ear(const Side& first, const Side& second, Vertex end) {
  auto edge = static_cast<HalfEdge>(corners.size());
  corners.insert(corners.end(), {first.from, second.from, end});
  twins.insert(twins.end(), {no_edge, no_edge, no_edge});
  marks_.insert(marks_.end(), {0, 0, 0});
  for (const Side* side : {&first, &second}) {
    if (side->is_behind_ear) {
      link(edge, side->edge);
      doubtful_.push_back(edge);
    } else {
      take_over(edge, side->edge);
    }
    ++edge;
  }
  return edge;
}

void ConstrainedMesh::restore_delaunay(HalfEdge first_new) {
  while (!doubtful_.empty()) {
    const HalfEdge edge = doubtful_.back();
    doubtful_.pop_back();
    const HalfEdge twin = twins[edge];
    if (twin < first_new || is_fixed(edge)) continue;
    if (circle_side(points[from(edge)], points[to(edge)], points[apex(edge)], points[apex(twin)]) <= 0) continue;
    take_over(edge, previous(twin));
    take_over(twin, previous(edge));
    link(previous(edge), previous(twin));
    marks_[previous(edge)] = marks_[previous(twin)] = 0;
    doubtful_.insert(doubtful_.end(), {edge, next(edge), twin, next(twin)});
  }
}

void ConstrainedMesh::take_over(HalfEdge edge, HalfEdge old) {
  corners[edge] = corners[old];
  marks_[edge] = marks_[old];
  leaving[corners[old]] = edge;
  link(edge, twins[old]);
}

}  // namespace elbowroom::mesh
