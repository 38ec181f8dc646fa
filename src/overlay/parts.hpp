// Large jobs go in parts that stay in the cache, and on threads.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom::overlay {

/// The work on this many small polygons stays in the cache, which repays a second pass over what is left of them.
inline constexpr std::size_t polygons_in_cache = 1000;

/// The polygons of some regions, numbered through.
class Polygons {
 public:
  explicit Polygons(std::span<const Region> regions);

  struct Polygon {
    const Region* region;
    std::uint32_t number;

    [[nodiscard]] std::span<const Point> shell() const { return region->closed_ring(region->rings_of(number).shell); }
  };
  [[nodiscard]] const Polygon& operator[](std::size_t number) const { return polygons_[number]; }
  [[nodiscard]] std::span<const Box> boxes() const { return boxes_; }

 private:
  std::vector<Polygon> polygons_;
  std::vector<Box> boxes_;
};

using Members = std::span<const std::uint32_t>;

/// Cuts `members` into `count` even parts, and returns what `work` makes of each.
[[nodiscard]] std::vector<Region> work_in_parts(Members members, std::size_t count,
                                                const std::function<Region(Members)>& work);

/// The union of valid and canonical regions. Polygons that are far from those of the others are only copied.
[[nodiscard]] Region unite_parts(std::span<const Region> parts);

}  // namespace elbowroom::overlay
