#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/hash.hpp"
#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// Numbers the different points that it is shown, from 0 up.
class PointNumbers {
 public:
  /// There must be fewer than `room` of them, and it is quickest if there are half as many.
  void reset(std::size_t room) {
    table_.assign(std::bit_ceil(room), none);
    points_.clear();
  }

  std::uint32_t number_of(Point point) {
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = hash_of(point) & mask;
    while (table_[slot] != none && points_[table_[slot]] != point) slot = (slot + 1) & mask;
    if (table_[slot] == none) {
      table_[slot] = static_cast<std::uint32_t>(points_.size());
      points_.push_back(point);
    }
    return table_[slot];
  }

  [[nodiscard]] std::size_t size() const { return points_.size(); }
  [[nodiscard]] Point operator[](std::size_t number) const { return points_[number]; }

 private:
  std::vector<std::uint32_t> table_;
  std::vector<Point> points_;
};

}  // namespace elbowroom::overlay
