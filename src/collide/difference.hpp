// The Minkowski difference of two convex pieces: the moves of the first at which they meet. Distance, depth and time of
// impact are each a question about one point or one ray and this convex polygon.
#pragma once

#include <algorithm>

#include "collide/frame.hpp"

namespace elbowroom::collision {

struct Gap {
  double width;  ///< Between the pieces without their radii, or minus their depth.
  Point normal;  ///< The way in which a move widens it fastest.
  Point on_b;    ///< The point of the second piece that it is measured from.
};

struct Entry {
  double distance;
  Point normal;
};

/// It is never stored: its sides are walked in O(n + m), by merging the pieces' edges in the order of their angles.
class Difference {
 public:
  /// `turn` is the angle of `frame.a_to_b`, in degrees.
  Difference(const Frame& frame, double turn, Corners a, Corners b) : frame_(&frame), turn_(turn), a_(a), b_(b) {}

  struct Side {
    Segment edge;
    Point normal;
    Segment on_b;  // the edge or corner of the second piece that makes it
  };

  [[nodiscard]] Corners a() const { return a_; }
  [[nodiscard]] Corners b() const { return b_; }

  /// Anticlockwise. Two points have one side, of no length.
  template <class Visit>
  void for_each_side(Visit&& visit) const {
    const Motion& motion = frame_->a_to_b;
    const double shift = turn_ + 180;
    const auto wraps = std::ranges::partition_point(a_, [&](const Vertex& v) { return v.angle + shift <= 270; });
    std::size_t i = wraps == a_.end() ? 0 : static_cast<std::size_t>(wraps - a_.begin());
    std::size_t j = 0;
    Point at_a = motion(a_[i].at);
    std::size_t left_a = a_.size() == 1 ? 0 : a_.size();
    std::size_t left_b = b_.size() == 1 && left_a != 0 ? 0 : b_.size();
    while (left_a + left_b != 0) {
      const Point at_b = b_[j].at;
      const Point from = at_b - at_a;
      const double angle = a_[i].angle + shift;
      Point normal = b_[j].normal;
      if (left_b == 0 || (left_a != 0 && (angle > 270 ? angle - 360 : angle) < b_[j].angle)) {
        normal = -motion.turn(a_[i].normal);
        i = i + 1 == a_.size() ? 0 : i + 1;
        at_a = motion(a_[i].at);
        --left_a;
      } else {
        j = j + 1 == b_.size() ? 0 : j + 1;
        --left_b;
      }
      visit(Side{{from, b_[j].at - at_a}, normal, {at_b, b_[j].at}});
    }
  }

  /// Once the first piece has made `move`.
  [[nodiscard]] Gap gap(Point move = {}) const;
  /// A point of both pieces, which overlap by more than rounding.
  [[nodiscard]] Point shared_point() const;
  /// Where a ray from (0, 0) first comes within `radius` of it, from outside. `heading` has length 1.
  [[nodiscard]] std::optional<Entry> reach(Point heading, double radius) const;
  /// Where that ray is first more than `depth` inside it.
  [[nodiscard]] std::optional<Entry> pierce(Point heading, double depth) const;

 private:
  const Frame* frame_;
  double turn_;
  Corners a_;
  Corners b_;
};

/// Sets the points of `contact` to where two pieces meet across `normal`, once the first has made `move`.
void find_touch(const Frame& frame, Corners a, Corners b, Point move, Point normal, Contact& contact);

}  // namespace elbowroom::collision
