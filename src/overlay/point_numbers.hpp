#pragma once

#include <algorithm>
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
    size_ = 0;
  }

  std::uint32_t number_of(Point point) {
    // It is put down as if it were new, and at an empty slot held against itself. So only a collision takes a branch.
    if (size_ == points_.size()) points_.resize(size_ + 64);
    points_[size_] = point;
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = hash_of(point) & mask;
    while (gap_between(points_[std::min(table_[slot], size_)], point) > 0) slot = (slot + 1) & mask;
    const std::uint32_t number = table_[slot] = std::min(table_[slot], size_);
    size_ += static_cast<std::uint32_t>(number == size_);
    return number;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Point operator[](std::size_t number) const { return points_[number]; }

 private:
  std::vector<std::uint32_t> table_;
  std::vector<Point> points_;
  std::uint32_t size_ = 0;
};

}  // namespace elbowroom::overlay
