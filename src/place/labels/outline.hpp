// A label as its anchor sees it: the rectangle round all its pieces. Gaps to anchors are measured from that, so that
// no point nestles between a long row and a short one.
#pragma once

#include <array>
#include <vector>

#include "place/collision_space.hpp"

namespace elbowroom::labelling {

class Outline {
 public:
  /// The corners of an octagon are this much further out than its sides.
  static constexpr double corner_factor = 1.0824;

  Outline() = default;
  explicit Outline(const Shape& shape);

  /// Relative to the label's origin, as is the `point` of `gap_to`.
  [[nodiscard]] Point centre() const;
  [[nodiscard]] double gap_to(Point point) const { return length(step_to(point)); }
  /// From the nearest point of the outline.
  [[nodiscard]] Point step_to(Point point) const;
  [[nodiscard]] double height() const { return extents_[1].high - extents_[1].low; }
  /// Along the line of reading.
  [[nodiscard]] Point axis() const { return extents_[0].normal; }

  /// The positions at which the outline comes within `gap` of `point`: an octagon round the true, rounded shape.
  [[nodiscard]] std::array<Slab, 4> within(Point point, double gap) const;
  /// One more slab round those positions, which cuts a corner off the octagon.
  [[nodiscard]] Slab within(Point point, double gap, Point normal) const;
  /// Adds that octagon as a blocker.
  void block(Point point, double gap, CollisionSpace& space) const;
  /// Appends the sides of that octagon. A label slides round its anchor on them.
  void add_ring(Point point, double gap, std::vector<Track>& sides) const;
  [[nodiscard]] Box ring_bounds(Point point, double gap) const;

 private:
  [[nodiscard]] std::array<Point, 8> ring_corners(Point point, double gap) const;
  [[nodiscard]] std::array<Slab, 4> with_diagonals() const;

  std::array<Slab, 2> extents_;  // along and across
};

}  // namespace elbowroom::labelling
