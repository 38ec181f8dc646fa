#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/turn.hpp"
#include "elbowroom/region.hpp"
#include "overlay/buckets.hpp"

namespace elbowroom::overlay {

/// The position of the first of the lowest points, by x and then y.
[[nodiscard]] inline std::uint32_t lowest_of(std::span<const Point> points) {
  std::uint32_t lowest = 0;
  double least = points[0].x;
  for (std::uint32_t at = 1; at < points.size(); ++at) {
    // Only a tie, which is rare, takes a branch.
    const double x = points[at].x;
    if (x == least && points[at].y < points[lowest].y) lowest = at;
    lowest += (at - lowest) & -static_cast<std::uint32_t>(x < least);
    least = x < least ? x : least;
  }
  return lowest;
}

/// Of a simple ring that repeats its first point and no other.
[[nodiscard]] inline bool runs_anticlockwise(std::span<const Point> ring) {
  const std::size_t lowest = lowest_of(ring);
  return turn(ring[lowest == 0 ? ring.size() - 2 : lowest - 1], ring[lowest], ring[lowest + 1]) > 0;
}

/// What such a ring encloses. It is put in order where it lies.
[[nodiscard]] Region canonical_polygon(std::span<Point> ring, bool anticlockwise);

/// Takes the simple rings of a result, each with the area on its left, and puts them in the canonical order.
class RingSet {
 public:
  struct Ring {
    Point start;  // its lowest point
    std::uint32_t begin;
    std::uint32_t lowest;
    std::uint32_t end;
    std::uint32_t polygon;
    bool hole;
  };

  void clear() {
    points.clear();
    rings_.clear();
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(rings_.size()); }
  [[nodiscard]] std::span<Ring> rings() { return rings_; }
  /// The points since the last ring are one. The rings of a polygon, and no others, have the same number.
  void end_ring(std::uint32_t polygon);
  [[nodiscard]] Region assemble();

  std::vector<Point> points;

 private:
  void sort();

  std::vector<Ring> rings_;
  SpreadSorter<Ring> sorter_;
  std::vector<std::uint32_t> ranks_;  // of each polygon
  std::vector<Ring> ungrouped_;
  std::vector<std::uint32_t> group_ends_;
};

}  // namespace elbowroom::overlay
