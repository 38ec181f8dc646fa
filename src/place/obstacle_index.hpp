// The inside of `Obstacles`.
#pragma once

#include <cstdint>
#include <memory>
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
  /// Whether all parts are the edges of one filled area.
  [[nodiscard]] bool is_one_area() const { return areas_.size() == 1 && areas_[0].count == size(); }
  /// The box round all parts, with their radii.
  [[nodiscard]] const Box& bounds() const { return bounds_; }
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
  /// Whether all of `box` is inside one of those areas.
  [[nodiscard]] bool buries(const Box& box) const;
  /// Whether all of `box` is outside them all. It asks each, so it is for a container, which is one area.
  [[nodiscard]] bool misses(const Box& box) const;
  /// Whether a piece of `shape`, which meets no edge at `position`, lies in a filled area there.
  [[nodiscard]] bool swallows(const Shape& shape, Point position) const;
  /// Whether `shape` overlaps an obstacle at `position`.
  [[nodiscard]] bool overlaps(const Shape& shape, Point position) const;
  /// Appends the ids of what an anticlockwise convex polygon overlaps. It may stop after `limit` parts.
  void add_overlapping(std::span<const Point> convex, std::vector<std::uint32_t>& ids,
                       std::size_t limit = SIZE_MAX) const;

 private:
  struct Area {
    std::uint32_t first = 0;  // its edges are consecutive parts
    std::uint32_t count = 0;
    Box bounds;
    std::shared_ptr<const BoxIndex> edges;  // if they are many
  };

  /// Visits at least those edges that meet `window`.
  template <class Visit>
  void visit_edges(const Area& area, const Box& window, Visit visit) const;
  [[nodiscard]] bool holds(const Area& area, Point point) const;
  [[nodiscard]] bool outline_meets(const Area& area, const Box& box) const;

  ObstacleList list_;
  Box bounds_;
  GrowingIndex parts_;
  std::vector<Area> areas_;
  GrowingIndex area_index_;
};

/// What rounding may cost a position that is worked out from coordinates of that size.
[[nodiscard]] inline double rounding_at(double magnitude) { return magnitude * 0x1p-49; }

}  // namespace elbowroom
