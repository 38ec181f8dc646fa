// The edges of shapes that matter to a question about one part of the plane.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/box_index.hpp"
#include "elbowroom/region.hpp"
#include "overlay/edge_scan.hpp"
#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// A view of a region or a geometry.
class Operand {
 public:
  explicit Operand(const Region& whole) : region(whole), bounds(whole.bounds()) {}
  explicit Operand(const Geometry& whole);

  [[nodiscard]] bool is_area() const { return points_.empty() && (lines_ == nullptr || lines_->empty()); }

  /// Calls `visit(segment, ring)` for each edge whose box meets `window`. `ring` is `none` for an edge of a line, and
  /// for a point, which comes as a segment of no length. So does a line that stays in one place.
  template <class Visit>
  void for_each_edge(const Box& window, const Visit& visit) const {
    const std::span<const Point> points = region.points();
    const std::span<const std::uint32_t> ends = region.ring_ends();
    auto end = ends.begin();
    for_each_edge_meeting(points, window, [&](std::uint32_t at) {
      if (at >= *end) end = std::upper_bound(end, ends.end(), at);
      if (at + 1 != *end && points[at] != points[at + 1])
        visit(Segment{points[at], points[at + 1]}, static_cast<std::uint32_t>(end - ends.begin()));
    });
    const auto visit_point = [&](Point point) {
      if (window.contains(point)) visit(Segment{point, point}, none);
    };
    for (std::size_t number = 0; lines_ != nullptr && number < lines_->size(); ++number) {
      const std::span<const Point> line = (*lines_)[number];
      if (std::ranges::all_of(line, [&](Point point) { return point == line[0]; })) visit_point(line[0]);
      for_each_edge_meeting(line, window, [&](std::uint32_t at) {
        if (line[at] != line[at + 1]) visit(Segment{line[at], line[at + 1]}, none);
      });
    }
    std::ranges::for_each(points_, visit_point);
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
