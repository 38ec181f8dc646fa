// The inside of `Obstacles`.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/placement.hpp"
#include "index/growing_index.hpp"

namespace elbowroom {

/// Obstacles as convex parts: dots, edges and convex polygons. Any other filled area is its edges, and the question
/// whether a point is inside it: a shape that meets no edge of an area is wholly in it or wholly out.
class ObstacleIndex {
 public:
  void add(ObstacleList list);

  [[nodiscard]] std::size_t size() const { return list_.parts_.size(); }
  /// Replaces `parts` by those whose boxes meet `window`.
  void find(const Box& window, std::vector<std::uint32_t>& parts) const { parts_.query(window, parts); }
  [[nodiscard]] std::span<const Point> corners(std::uint32_t part) const {
    return std::span(list_.points_).subspan(list_.parts_[part].first, list_.parts_[part].count);
  }
  [[nodiscard]] const ObstacleTraits& traits(std::uint32_t part) const {
    return list_.sources_[list_.parts_[part].source].traits;
  }

  /// Appends the ids of the filled areas, of those that are kept as edges, that hold `point`.
  void add_areas_holding(Point point, std::vector<std::uint32_t>& ids) const;
  /// Whether a piece of `shape`, which meets no edge at `position`, lies in a filled area there.
  [[nodiscard]] bool swallows(const Shape& shape, Point position) const;
  /// Whether `shape` overlaps an obstacle at `position`.
  [[nodiscard]] bool overlaps(const Shape& shape, Point position) const;
  /// Appends the ids of what an anticlockwise convex polygon overlaps.
  void add_overlapping(std::span<const Point> convex, std::vector<std::uint32_t>& ids) const;

 private:
  struct Area {
    std::uint32_t source;
    Box bounds;
  };

  ObstacleList list_;
  GrowingIndex parts_;
  std::vector<Area> areas_;
  GrowingIndex area_index_;
};

/// What rounding may cost a position that is worked out from coordinates of that size.
[[nodiscard]] inline double rounding_at(double magnitude) { return magnitude * 0x1p-49; }

}  // namespace elbowroom
