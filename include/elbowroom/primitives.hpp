// Points, segments, boxes and affine maps. x runs right and y up; angles are in degrees, anticlockwise.
#pragma once

#include <limits>
#include <span>

namespace elbowroom {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A position, or the step between two.
struct Point {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  /// By x, then by y.
  friend constexpr bool operator<(Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
  friend constexpr Point operator*(Point a, double k) { return {a.x * k, a.y * k}; }
  friend constexpr Point operator*(double k, Point a) { return a * k; }
  friend constexpr Point operator/(Point a, double k) { return {a.x / k, a.y / k}; }
};

[[nodiscard]] constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
/// Rounded. To decide on which side a point lies, use `orientation`.
[[nodiscard]] constexpr double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
/// `a` turned a quarter to the left.
[[nodiscard]] constexpr Point perpendicular(Point a) { return {-a.y, a.x}; }
/// Neither overflows nor underflows on the way.
[[nodiscard]] double length(Point a);
[[nodiscard]] inline double distance(Point a, Point b) { return length(b - a); }
/// `a` at length 1, or (1, 0) if it has no length.
[[nodiscard]] Point unit(Point a);
/// (cos, sin), the same bits on every machine, exact at quarter turns, and exactly diagonal between those.
[[nodiscard]] Point direction(double degrees);
/// The inverse of `direction`, above -180 and up to 180. It is 0 for (0, 0).
[[nodiscard]] double angle_of(Point a);

struct Segment {
  Point from;
  Point to;

  friend constexpr bool operator==(const Segment&, const Segment&) = default;
  /// `from` at 0 and `to` at 1.
  [[nodiscard]] constexpr Point at(double share) const { return share == 1 ? to : from + (to - from) * share; }
};

/// The point of `segment` that is nearest to `point`.
[[nodiscard]] Point closest_point(const Segment& segment, Point point);

/// An upright rectangle, with its boundary. It starts out empty.
struct Box {
  Point min{infinity, infinity};
  Point max{-infinity, -infinity};

  friend constexpr bool operator==(const Box&, const Box&) = default;
  [[nodiscard]] constexpr bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
  [[nodiscard]] constexpr double width() const { return max.x - min.x; }
  [[nodiscard]] constexpr double height() const { return max.y - min.y; }
  [[nodiscard]] constexpr Point centre() const { return min * 0.5 + max * 0.5; }
  [[nodiscard]] constexpr bool contains(Point p) const {
    return min.x <= p.x && p.x <= max.x && min.y <= p.y && p.y <= max.y;
  }
  [[nodiscard]] constexpr bool contains(const Box& other) const { return contains(other.min) && contains(other.max); }
  /// Touching counts.
  [[nodiscard]] constexpr bool intersects(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  [[nodiscard]] constexpr Box grown(double margin) const {
    return {min - Point{margin, margin}, max + Point{margin, margin}};
  }
  [[nodiscard]] constexpr Box shifted(Point step) const { return {min + step, max + step}; }

  constexpr void add(const Box& other) {
    min = {other.min.x < min.x ? other.min.x : min.x, other.min.y < min.y ? other.min.y : min.y};
    max = {other.max.x > max.x ? other.max.x : max.x, other.max.y > max.y ? other.max.y : max.y};
  }
  constexpr void add(Point p) { add(Box{p, p}); }
};

[[nodiscard]] constexpr Box bounds(std::span<const Point> points) {
  Box box;
  for (const Point p : points) box.add(p);
  return box;
}

[[nodiscard]] constexpr Box bounds(const Segment& segment) {
  Box box{segment.from, segment.from};
  box.add(segment.to);
  return box;
}

/// The largest of a box's coordinates, whatever their signs. Rounding errors grow with it.
[[nodiscard]] constexpr double magnitude(const Box& box) {
  const auto larger = [](double a, double b) { return a > b ? a : b; };
  return larger(larger(larger(-box.min.x, -box.min.y), larger(box.max.x, box.max.y)), 0);
}

/// An affine map, given by where it sends the two unit steps and the origin.
struct Transform {
  Point x_axis{1, 0};
  Point y_axis{0, 1};
  Point origin{0, 0};

  [[nodiscard]] static constexpr Transform shift(Point step) { return {.origin = step}; }
  [[nodiscard]] static constexpr Transform scale(double x, double y) { return {{x, 0}, {0, y}}; }
  /// About (0, 0). Quarter turns are exact.
  [[nodiscard]] static Transform rotate(double degrees);

  friend constexpr bool operator==(const Transform&, const Transform&) = default;
  [[nodiscard]] constexpr Point operator()(Point p) const { return of_step(p) + origin; }
  /// Maps a step, which a shift leaves alone.
  [[nodiscard]] constexpr Point of_step(Point step) const { return x_axis * step.x + y_axis * step.y; }
  /// This map first, and `next` after it.
  [[nodiscard]] constexpr Transform then(const Transform& next) const {
    return {next.of_step(x_axis), next.of_step(y_axis), next(origin)};
  }
  /// The factor on areas, negative for a mirror image.
  [[nodiscard]] constexpr double determinant() const { return cross(x_axis, y_axis); }
  /// Throws if the map flattens the plane.
  [[nodiscard]] Transform inverse() const;
};

}  // namespace elbowroom
