// How far points and rings reach. A spike of no area may stretch the box of an invalid region, so a box alone shows
// that one region sticks out of another only on the sides that its filled area is known to reach.
#pragma once

#include <span>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// `bounds`, in vector lanes. It is empty if a coordinate is not finite. A zero in it is never negative.
[[nodiscard]] Box finite_bounds(std::span<const Point> points);

/// Sets `box` to the `finite_bounds` of a ring, closed or not, that has points. Returns sides of it that the ring's
/// area is sure to reach, valid or not. A set of sides is bits, in the order of a box's coordinates.
[[nodiscard]] unsigned bound_ring(std::span<const Point> ring, Box& box);

/// The sides of `box` that lie beyond `other`, found without a branch, since none could be guessed.
[[nodiscard]] inline unsigned sides_beyond(const Box& box, const Box& other) {
  const auto bit = [](bool set, int place) { return static_cast<unsigned>(set) << place; };
  return bit(box.min.x < other.min.x, 0) | bit(box.min.y < other.min.y, 1) | bit(box.max.x > other.max.x, 2) |
         bit(box.max.y > other.max.y, 3);
}

struct FilledSides {
  /// Whether it is plain from its box that `region` fills a point outside `box`.
  [[nodiscard]] static bool leave(const Region& region, const Box& box) {
    return (sides_beyond(region.bounds_, box) & region.filled_sides_) != 0;
  }
};

}  // namespace elbowroom
