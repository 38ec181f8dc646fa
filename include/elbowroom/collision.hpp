// Whether, where and how deeply two shapes collide, and when a moving one first meets another.
//
//     const Collider car(OrientedBox{.length = 4, .width = 2}), island(region);
//     const auto hit = contact(car.at({position, degrees}), island);
//     if (hit) position = position + hit->normal * hit->depth;
//
// A pose is applied without rounding, so for shapes with no radius `intersects` and `overlaps` are exact. Lengths are
// right to a few rounding steps of the shapes' own coordinates and of the step between their positions, however far
// from (0, 0) both stand, or to 1e-150. An empty shape meets nothing. Any number of threads may query at once.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "elbowroom/circles.hpp"
#include "elbowroom/oriented_box.hpp"
#include "elbowroom/rays.hpp"
#include "elbowroom/region.hpp"

namespace elbowroom {

/// Where a shape stands: it is turned about its origin, which is then put at `position`.
class Pose {
 public:
  constexpr Pose() = default;
  constexpr Pose(Point at) : position(at) {}
  Pose(Point at, double degrees) : position(at), heading_(direction(degrees)) {}
  /// With the shape's x axis along `heading`, which may have any length.
  [[nodiscard]] static Pose facing(Point at, Point heading) {
    Pose pose(at);
    pose.heading_ = unit(heading);
    return pose;
  }

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
  /// Where the shape's x axis points, at length 1.
  [[nodiscard]] constexpr Point heading() const { return heading_; }
  [[nodiscard]] constexpr Transform transform() const { return {heading_, perpendicular(heading_), position}; }

  Point position;

 private:
  Point heading_{1, 0};
};

/// All that lies within `radius` of a segment.
struct Capsule {
  Segment spine;
  double radius = 0;
};

struct Posed;

/// A shape of any kind, prepared for collision tests. It never changes, and copies of it are cheap.
/// Constructors throw on a number that is not finite or is beyond 1e100, and on a negative size.
class Collider {
 public:
  /// An empty shape.
  Collider();
  explicit Collider(Point point);
  explicit Collider(const Segment& segment);
  explicit Collider(const Box& box);
  explicit Collider(const OrientedBox& box);
  explicit Collider(const Circle& circle);
  explicit Collider(const Capsule& capsule);
  /// Convex or not, valid or not, and grown by `radius`. O(n log n).
  explicit Collider(const Region& region, double radius = 0);
  explicit Collider(const Geometry& geometry, double radius = 0);

  [[nodiscard]] bool empty() const;
  /// An upright box that is sure to hold the shape at a pose. O(1), so for a turned shape it may be loose.
  /// Throws if the pose is not finite.
  [[nodiscard]] Box bounds(const Pose& pose = {}) const;
  /// The shape at a pose. It refers to what this collider and its copies share, and must not outlive them all.
  [[nodiscard]] Posed at(const Pose& pose) const;

  struct Form;

 private:
  friend struct Posed;
  std::shared_ptr<const Form> form_;
};

/// A view of a collider at a pose. A collider by itself stands as it was given.
/// Queries throw if the pose is not finite.
struct Posed {
  Posed(const Collider& collider, const Pose& where = {}) : form(collider.form_.get()), pose(where) {}

  const Collider::Form* form;
  Pose pose;
};

inline Posed Collider::at(const Pose& pose) const { return {*this, pose}; }

/// As `Collider::bounds`.
[[nodiscard]] Box bounds(const Posed& shape);

/// Whether they share a point. Touching counts.
[[nodiscard]] bool intersects(const Posed& a, const Posed& b);
[[nodiscard]] bool intersects(const Posed& shape, Point point);

/// Whether their interiors share a point, so touching is not overlapping. The interior of lines leaves out
/// the places where an odd number of them end, and that of a point is the point.
[[nodiscard]] bool overlaps(const Posed& a, const Posed& b);

struct Contact {
  /// The length of the shortest move that parts the shapes, also if one holds the other. 0 if they only touch.
  double depth = 0;
  /// The direction in which the first shape makes that move, at length 1.
  Point normal;
  /// Where on the second shape the two touch after that move: a point, or the ends of a stretch.
  std::array<Point, 2> points{};
  std::size_t point_count = 0;

  friend constexpr bool operator==(const Contact&, const Contact&) = default;
};

/// Nothing unless they intersect. For convex shapes it allocates nothing.
[[nodiscard]] std::optional<Contact> contact(const Posed& a, const Posed& b);

/// `contact` of each of `a` with its like in `b`, in vector lanes. Throws unless all three are equally long.
void contacts(std::span<const Posed> a, std::span<const Posed> b, std::span<std::optional<Contact>> results);

struct Closest {
  double distance = infinity;  ///< 0 exactly if the shapes intersect.
  Point on_a;
  Point on_b;
};

/// The nearest points of two shapes: a shared one if they intersect. The distance is infinite if either is empty.
[[nodiscard]] Closest closest(const Posed& a, const Posed& b);
[[nodiscard]] Closest closest(const Posed& shape, Point point);
/// The same for shapes that are asked about once, at a small share of the cost of their colliders. They throw as those
/// do. An invalid region is met as its repair, and `as_given` spares the check.
[[nodiscard]] Closest closest(const Region& a, const Region& b);
[[nodiscard]] Closest closest(const Geometry& a, const Geometry& b);
[[nodiscard]] Closest closest(const Region& a, const Region& b, AsGiven);
[[nodiscard]] Closest closest(const Geometry& a, const Geometry& b, AsGiven);

/// All of that at once.
struct Collision {
  bool intersects = false;
  bool overlaps = false;
  Closest closest;
  Contact contact;  ///< All zero unless they intersect.
};

[[nodiscard]] Collision collide(const Posed& a, const Posed& b);

struct Impact {
  double share = 0;  ///< Of the step, from 0 to 1, that comes before it.
  Point point;       ///< Where the shapes then touch.
  Point normal;      ///< Out of the obstacle, at length 1.
};

/// Where `shape` first runs into `obstacle` as it moves by `step`, however thin either is. To graze, to slide along and
/// to leave are not impacts. A shape that starts sunk into the obstacle may move out, but not further in.
[[nodiscard]] std::optional<Impact> sweep(const Posed& shape, Point step, const Posed& obstacle);

/// Where the position of `shape` ends up if it moves by `step`, and what a wall stops of that goes on along the wall.
/// It does not catch on the seams between walls that are flush. A shape that starts sunk into walls, as after a turn,
/// is first moved out of them, if that takes no more than the length of the step.
[[nodiscard]] Point move_and_slide(const Posed& shape, Point step, std::span<const Posed> walls);

struct RayImpact {
  double distance = 0;  ///< From the ray's origin.
  Point point;
  Point normal;  ///< Out of the shape, at length 1.
};

/// The first point of `shape` on `ray`, if it is within `reach`. Grazing counts. A ray that starts in the shape hits at
/// distance 0, with a normal against its heading.
[[nodiscard]] std::optional<RayImpact> raycast(const Ray& ray, const Posed& shape, double reach = infinity);

}  // namespace elbowroom
