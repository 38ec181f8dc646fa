// Two posed shapes are compared in the coordinates of the second. Only the step between their positions enters, so
// precision does not depend on where they stand.
#pragma once

#include <cmath>

#include "collide/form.hpp"

namespace elbowroom::collision {

using Form = Collider::Form;

/// Of a test in rounded numbers.
enum class Verdict : std::uint8_t { no, yes, in_doubt };

/// A turn and then a shift.
struct Motion {
  Point heading;
  Point origin;

  [[nodiscard]] Point turn(Point step) const { return heading * step.x + perpendicular(heading) * step.y; }
  [[nodiscard]] Point turn_back(Point step) const { return {dot(heading, step), cross(heading, step)}; }
  [[nodiscard]] Motion inverse() const { return {{heading.x, -heading.y}, -turn_back(origin)}; }
  [[nodiscard]] Point operator()(Point point) const { return turn(point) + origin; }
  [[nodiscard]] Box operator()(const Box& box) const {
    const Point centre = (*this)(box.centre());
    const Point half = (box.max - box.min) * 0.5;
    const double along = std::abs(heading.x);
    const double across = std::abs(heading.y);
    const Point reach{half.x * along + half.y * across, half.x * across + half.y * along};
    return {centre - reach, centre + reach};
  }
};

[[nodiscard]] inline double taxi_length(Point step) { return std::abs(step.x) + std::abs(step.y); }

[[noreturn]] void refuse_pose();

/// A bound on the rounding error of a length between shapes whose scales add up to `scale`. It is 64 roundings, which
/// covers headings that are a few steps off length 1, the motion, a normal and a dot product.
[[nodiscard]] inline double tolerance_of(const Motion& motion, double scale) {
  const double size = scale + taxi_length(motion.origin);
  if (!(size + taxi_length(motion.heading) < 16 * largest_number)) [[unlikely]]
    refuse_pose();
  return size * 0x1p-47 + 0x1p-500;
}

struct Frame {
  Frame(const Posed& first, const Posed& second) : Frame(*first.form, first.pose, *second.form, second.pose) {}
  Frame(const Form& first, const Pose& first_pose, const Form& second, const Pose& second_pose)
      : a(first), b(second), pose_a(first_pose), pose_b(second_pose) {
    a_to_b = {to_world().turn_back(pose_a.heading()), to_world().turn_back(pose_a.position - pose_b.position)};
    tolerance = tolerance_of(a_to_b, a.scale + b.scale);
  }

  [[nodiscard]] Motion to_world() const { return {pose_b.heading(), pose_b.position}; }
  [[nodiscard]] double radius() const { return a.radius + b.radius; }
  [[nodiscard]] bool either_empty() const { return a.empty() || b.empty(); }
  [[nodiscard]] bool both_convex() const { return a.convex() && b.convex(); }
  [[nodiscard]] bool both_small() const { return a.small_count != 0 && b.small_count != 0; }
  /// Adding 0 turns -0 into 0.
  [[nodiscard]] Point world_normal(Point normal) const { return to_world().turn(normal) + Point{}; }

  const Form& a;
  const Form& b;
  const Pose& pose_a;
  const Pose& pose_b;
  Motion a_to_b;
  double tolerance;
};

}  // namespace elbowroom::collision
