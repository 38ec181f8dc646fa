// The edges of shapes that matter to a question about one part of the plane.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/box_index.hpp"
#include "elbowroom/region.hpp"
#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// A view of a region or a geometry.
class Operand {
 public:
  explicit Operand(const Region& whole) : region(whole), bounds(whole.bounds()) {}
  explicit Operand(const Geometry& whole);

  /// Calls `visit(segment, ring)` for each edge. `ring` is `none` for an edge of a line, and for a point, which comes
  /// as a segment of no length. So does a line that stays in one place.
  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    const auto visit_path = [&](std::span<const Point> path, std::uint32_t ring) {
      bool moved = false;
      for (std::size_t i = 1; i < path.size(); ++i) {
        if (path[i - 1] == path[i]) continue;
        visit(Segment{path[i - 1], path[i]}, ring);
        moved = true;
      }
      if (!moved && ring == none) visit(Segment{path[0], path[0]}, none);
    };
    for (std::uint32_t ring = 0; ring < region.ring_count(); ++ring) visit_path(region.closed_ring(ring), ring);
    for (std::size_t line = 0; lines_ != nullptr && line < lines_->size(); ++line) visit_path((*lines_)[line], none);
    for (const Point& point : points_) visit_path({&point, 1}, none);
  }

  const Region& region;
  Box bounds;

 private:
  const Lines* lines_ = nullptr;
  std::span<const Point> points_;
};

struct Edge {
  Segment segment;
  std::uint32_t ring;    // in its operand, or `none`
  std::uint8_t operand;  // 0 or 1
};

/// Finds edges by their boxes. It builds an index once it has been asked often enough to repay one.
class EdgeSet {
 public:
  /// Adds those edges of `shape` whose boxes meet `window`. All adding comes before any finding.
  void add(const Operand& shape, std::uint8_t operand, const Box& window);

  [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
  /// The positions of the edges whose boxes meet `window`, until the next call.
  [[nodiscard]] std::span<const std::uint32_t> find(const Box& window);

 private:
  std::vector<Edge> edges_;
  std::vector<Box> boxes_;
  BoxIndex index_;
  std::size_t scans_ = 0;
  std::vector<std::uint32_t> found_;
};

}  // namespace elbowroom::overlay
