// Hertel and Mehlhorn, "Fast Triangulation of Simple Polygons": a diagonal goes if both its ends stay convex.
#include "elbowroom/decomposition.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/convex.hpp"
#include "core/turn.hpp"
#include "elbowroom/booleans.hpp"
#include "mesh/linework.hpp"

namespace elbowroom {
namespace {

using mesh::HalfEdge;
using mesh::no_edge;

/// Leaves out the points in the middle of an edge. `ring` has no repeats.
void keep_corners(std::span<const Point> ring, std::vector<Point>& corners) {
  corners.clear();
  Point before = ring.back();
  for (std::size_t i = 0; i < ring.size(); before = ring[i++]) {
    if (turn(before, ring[i], ring[i + 1 == ring.size() ? 0 : i + 1]) != 0) corners.push_back(ring[i]);
  }
}

/// The enclosed triangles of a mesh, as rings of half-edges that can be merged.
class Faces {
 public:
  explicit Faces(const mesh::ConstrainedMesh& mesh) : mesh_(mesh), links_(mesh.corners.size()) {
    const std::vector<std::uint8_t> enclosed = mesh.enclosed_triangles();
    for (HalfEdge edge = 0; edge < links_.size(); ++edge) {
      if (enclosed[edge / 3] != 0) links_[edge] = {mesh::previous(edge), mesh::next(edge)};
    }
  }

  /// Long diagonals go first, which leaves compact pieces, cut at their necks.
  void merge() {
    std::vector<std::pair<double, HalfEdge>> diagonals;
    for (HalfEdge edge = 0; edge < links_.size(); ++edge) {
      const HalfEdge twin = mesh_.twins[edge];
      if (links_[edge].after != no_edge && !mesh_.is_fixed(edge) && edge < twin)
        diagonals.emplace_back(-distance(start(edge), start(twin)), edge);
    }
    std::ranges::sort(diagonals);
    for (const auto& [order, edge] : diagonals) {
      const HalfEdge twin = mesh_.twins[edge];
      if (!stays_convex(edge, twin) || !stays_convex(twin, edge)) continue;
      join(links_[edge].before, links_[twin].after);
      join(links_[twin].before, links_[edge].after);
      links_[edge] = links_[twin] = {};
    }
  }

  [[nodiscard]] std::vector<Region> take_pieces() {
    std::vector<Region> pieces;
    std::vector<Point> ring;
    std::vector<Point> corners;
    for (HalfEdge first = 0; first < links_.size(); ++first) {
      if (links_[first].after == no_edge) continue;
      ring.clear();
      for (HalfEdge edge = first; links_[edge].after != no_edge; edge = std::exchange(links_[edge].after, no_edge))
        ring.push_back(start(edge));
      keep_corners(ring, corners);
      pieces.emplace_back(corners);
    }
    return pieces;
  }

 private:
  struct Links {
    HalfEdge before = no_edge;
    HalfEdge after = no_edge;
  };

  [[nodiscard]] Point start(HalfEdge edge) const { return mesh_.points[mesh_.from(edge)]; }
  /// At the start of `edge`.
  [[nodiscard]] bool stays_convex(HalfEdge edge, HalfEdge twin) const {
    return turn(start(links_[edge].before), start(edge), mesh_.points[mesh_.to(links_[twin].after)]) >= 0;
  }
  void join(HalfEdge first, HalfEdge second) {
    links_[first].after = second;
    links_[second].before = first;
  }

  const mesh::ConstrainedMesh& mesh_;
  std::vector<Links> links_;
};

}  // namespace

std::vector<Region> convex_pieces(const Region& region) {
  std::vector<Point> corners;
  if (std::vector<Point> ring; region.ring_count() == 1 && append_if_convex(region.ring(0), ring)) {
    keep_corners(ring, corners);
    std::vector<Region> whole;
    whole.emplace_back(corners);
    return whole;
  }
  return convex_pieces(repair(region), as_given);
}

std::vector<Region> convex_pieces(const Region& region, AsGiven /*unchecked*/) {
  // A point in the middle of an edge would draw diagonals to it, and so make more pieces.
  mesh::Linework linework;
  std::vector<Point> distinct;
  std::vector<Point> corners;
  for (std::size_t ring = 0; ring < region.ring_count(); ++ring) {
    distinct.clear();
    std::ranges::unique_copy(region.closed_ring(ring), std::back_inserter(distinct));
    distinct.pop_back();
    if (distinct.empty()) continue;
    keep_corners(distinct, corners);
    if (corners.empty()) continue;
    corners.push_back(corners.front());
    linework.add(corners, std::array{static_cast<std::uint32_t>(corners.size())}, true);
  }
  const mesh::ConstrainedMesh mesh = mesh::mesh_of(linework);
  Faces faces(mesh);
  faces.merge();
  return faces.take_pieces();
}

}  // namespace elbowroom
