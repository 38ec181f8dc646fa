// Duckham, Kulik, Worboys and Galton, "Efficient generation of simple polygons for characterizing the shape of a set of
// points in the plane", on a constrained triangulation, whose constraints are never dug through.
#include "elbowroom/concave_hull.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "core/checkpoint.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/validity.hpp"
#include "mesh/dual.hpp"
#include "mesh/linework.hpp"
#include "mesh/outskirts.hpp"

namespace elbowroom {
namespace {

using mesh::ConstrainedMesh;
using mesh::HalfEdge;
using mesh::Vertex;

/// A quarter of its length, so that it cannot overflow.
double size_of(const ConstrainedMesh& mesh, HalfEdge edge) {
  return length(mesh.points[mesh.to(edge)] * 0.25 - mesh.points[mesh.from(edge)] * 0.25);
}

double least_size_to_dig(const ConstrainedMesh& mesh, double ratio) {
  if (ratio == 0) return 0;
  double shortest = infinity;
  double longest = 0;
  // An edge whose square lies between these is clearly neither, and needs no root.
  double low = infinity;
  double high = 0;
  const HalfEdge count = mesh::real_edge_count(mesh);
  for (HalfEdge first = 0; first < count; first += 3) {
    const Point a = mesh.points[mesh.corners[first]];
    const Point b = mesh.points[mesh.corners[first + 1]];
    const Point c = mesh.points[mesh.corners[first + 2]];
    const double squares[] = {dot(a - b, a - b), dot(b - c, b - c), dot(c - a, c - a)};
    if (std::ranges::all_of(squares, [&](double square) { return low < square && square < high; })) continue;
    for (const HalfEdge side : {0U, 1U, 2U}) {
      const double size = size_of(mesh, first + side);
      shortest = std::min(shortest, size);
      longest = std::max(longest, size);
      low = std::max(16.001 * shortest * shortest, 1e-300);
      high = std::min(15.999 * longest * longest, 1e300);
    }
  }
  return shortest + (longest - shortest) * ratio;
}

/// The outline that is left, anticlockwise. Triangles for which `kept` is true are not taken off.
std::vector<Vertex> dig(const ConstrainedMesh& mesh, double least_size, const std::vector<bool>& kept) {
  std::vector<Vertex> successors(mesh.points.size(), mesh::ghost);
  // Ties go by the vertex, in the upper bits, so that they do not depend on how the triangles are listed.
  std::priority_queue<std::pair<double, std::uint64_t>> open;
  const auto expose = [&](HalfEdge edge) {
    successors[mesh.from(edge)] = mesh.to(edge);
    if (mesh.is_fixed(edge) || kept[edge / 3]) return;
    if (const double size = size_of(mesh, edge); size >= least_size)
      open.emplace(size, std::uint64_t{mesh.from(edge)} << 32 | edge);
  };
  const HalfEdge count = mesh::real_edge_count(mesh);
  Vertex first = 0;
  for (HalfEdge edge = count; edge < mesh.twins.size(); ++edge) {
    if (mesh.twins[edge] >= count) continue;
    expose(mesh.twins[edge]);
    first = mesh.from(edge);
  }
  for (std::size_t taken = 1; !open.empty(); ++taken) {
    if (taken % 4096 == 0) checkpoint();
    const auto edge = static_cast<HalfEdge>(open.top().second);
    open.pop();
    // An outline that reached a vertex twice would pinch the polygon there.
    if (successors[mesh.apex(edge)] != mesh::ghost) continue;
    expose(mesh.twins[mesh::next(edge)]);
    expose(mesh.twins[mesh::previous(edge)]);
  }
  std::vector<Vertex> outline{first};
  while (successors[outline.back()] != first) outline.push_back(successors[outline.back()]);
  return outline;
}

std::vector<Point> points_of(const ConstrainedMesh& mesh, std::span<const Vertex> outline) {
  return to_points(outline, [&](Vertex vertex) { return mesh.points[vertex]; });
}

Geometry polygon_of(std::vector<Point> ring) {
  std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end()), ring.end());
  return {.region = Region(ring)};
}

/// Moves each vertex from `first_added` on, so that both its edges stand a few rounding steps further out.
std::vector<Point> with_crossings_moved_out(const ConstrainedMesh& mesh, std::span<const Vertex> outline,
                                            std::size_t first_added) {
  const std::vector<Point> ring = points_of(mesh, outline);
  const double margin = 0x1p-51 * magnitude(bounds(ring));
  std::vector<Point> moved = ring;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (outline[i] < first_added) continue;
    const Point before = perpendicular(unit(ring[(i + ring.size() - 1) % ring.size()] - ring[i]));
    const Point after = perpendicular(unit(ring[i] - ring[(i + 1) % ring.size()]));
    const Point to = ring[i] + (before + after) * (margin / (1 + dot(before, after)));
    if (std::isfinite(to.x) && std::isfinite(to.y)) moved[i] = to;
  }
  return moved;
}

/// The triangles that the constraints pass through as they were given, before crossings bent them.
std::vector<bool> triangles_under(const ConstrainedMesh& mesh, std::span<const mesh::Constraint> constraints) {
  std::vector<bool> under(mesh.corners.size() / 3);
  for (const mesh::Constraint& constraint : constraints) {
    const mesh::Trace trace = mesh.trace(constraint.from, constraint.to);
    for (const HalfEdge edge : trace.crossed) under[edge / 3] = under[mesh.twins[edge] / 3] = true;
    for (const HalfEdge edge : trace.followed) {
      if (!mesh.is_fixed(edge)) under[edge / 3] = under[mesh.twins[edge] / 3] = true;
    }
  }
  return under;
}

double longest_side(std::span<const Point> ring) {
  double longest = distance(ring.back(), ring.front());
  for (std::size_t i = 1; i < ring.size(); ++i) longest = std::max(longest, distance(ring[i - 1], ring[i]));
  return longest;
}

/// The same hull from a small part of the points, where they are dense beside the edges that may be dug through.
std::optional<Geometry> hull_of_outskirts(std::span<const Point> points, double ratio) {
  if (points.size() < 2000 || ratio == 0) return {};
  mesh::check_points(points);
  std::optional<mesh::Outskirts> outskirts = mesh::Outskirts::of(points);
  if (!outskirts) return {};
  // Unless points lie along it, the convex hull's longest side is an edge, and most often the longest.
  const double widest = ratio * longest_side(convex_hull(outskirts->points()));
  if (widest < outskirts->width()) outskirts = mesh::Outskirts::of(points, 0.99 * widest);
  if (!outskirts) return {};

  const ConstrainedMesh mesh(outskirts->points());
  const mesh::Dual dual(mesh);
  double longest = 0;
  for (HalfEdge edge = 0; edge < dual.sites.size(); ++edge) {
    const double size = size_of(mesh, edge);
    if (size > longest && outskirts->is_in_gap(dual.centre(edge / 3))) longest = size;
  }
  if (4 * longest * ratio < outskirts->width()) return {};
  const std::optional<double> least = outskirts->least_distance(points);
  if (!least) return {};
  const double least_size = *least / 4 + (longest - *least / 4) * ratio;
  return polygon_of(points_of(mesh, dig(mesh, least_size, std::vector<bool>(mesh.corners.size() / 3))));
}

void check_ratio(double ratio) {
  if (!(ratio >= 0 && ratio <= 1))
    throw Error(fmt::format("the ratio of a concave hull must be from 0 to 1, and is {}", ratio));
}

}  // namespace

Geometry concave_hull(const Geometry& geometry, double ratio) {
  if (geometry.lines.empty() && geometry.region.empty()) return concave_hull(geometry.points, ratio);
  check_ratio(ratio);
  if (ratio == 1) return convex_hull(geometry);
  const mesh::Linework linework = mesh::linework_of(geometry);
  const ConstrainedMesh mesh = mesh::mesh_of(linework);
  if (mesh.corners.empty()) return convex_hull(geometry);

  const double least_size = least_size_to_dig(mesh, ratio);
  const std::vector<Vertex> outline = dig(mesh, least_size, std::vector<bool>(mesh.corners.size() / 3));
  Geometry hull = polygon_of(points_of(mesh, outline));
  if (!mesh.is_noded) return hull;

  // A rounded crossing may have left a hair of its lines outside.
  Geometry lines{.points = geometry.points, .lines = geometry.lines};
  for (std::size_t ring = 0; ring < geometry.region.ring_count(); ++ring)
    lines.lines.add(geometry.region.closed_ring(ring));
  if (covers(hull, lines)) return hull;
  hull = polygon_of(with_crossings_moved_out(mesh, outline, linework.points.size()));
  if (is_valid(hull) && covers(hull, lines)) return hull;
  return polygon_of(points_of(mesh, dig(mesh, least_size, triangles_under(mesh, linework.constraints))));
}

Geometry concave_hull(std::span<const Point> points, double ratio) {
  check_ratio(ratio);
  if (ratio < 1) {
    if (std::optional<Geometry> hull = hull_of_outskirts(points, ratio)) return std::move(*hull);
    const ConstrainedMesh mesh(points);
    const std::vector<bool> kept(mesh.corners.size() / 3);
    if (!kept.empty()) return polygon_of(points_of(mesh, dig(mesh, least_size_to_dig(mesh, ratio), kept)));
  }
  return convex_hull(Geometry{.points = {points.begin(), points.end()}});
}

}  // namespace elbowroom
