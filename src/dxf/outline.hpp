// Flattens curves.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom::dxf {

/// A control point of a rational curve.
struct Weighted {
  Point point;
  double weight = 1;
};

/// A rational B-spline on the sheet. It has `degree + 1` more knots than points, and they never fall.
struct Spline {
  std::size_t degree = 3;
  std::vector<Point> points;
  std::vector<double> weights;  // one for each point, all positive
  std::vector<double> knots;
};

/// A chain of edges in the making, and how far the true curve may lie from them.
class Outline {
 public:
  /// Curves are kept within `tolerance` or, if that is 0, within a small share of their size.
  explicit Outline(double tolerance) : tolerance_(tolerance) {}

  std::vector<Point> points;
  double error = 0;
  bool curved = false;

  void clear();
  void add(Point point) {
    if (points.empty() || points.back() != point) points.push_back(point);
  }
  /// The image under `frame` of an arc of the unit circle. Angles are in degrees.
  void add_arc(const Transform& frame, double start, double sweep);
  /// A polyline's segment in `plane`. Its bulge is the tangent of a quarter of its sweep.
  void add_bulge(const Transform& plane, Point from, Point to, double bulge);
  void add_spline(const Spline& spline);
  /// The cubic spline that CAD programs draw through fit points, which are `chords` apart in their own space.
  /// A tangent is the step for a unit of chord; an end without one is not bent.
  void add_fitted(std::span<const Point> fit, std::span<const double> chords, std::optional<Point> start_tangent,
                  std::optional<Point> end_tangent);

  [[nodiscard]] double tolerance_for(double size) const;

 private:
  void add_inside_of_arc(const Transform& frame, Point first, double sweep);
  void add_bezier(std::span<const Weighted> control, double tolerance, int halvings);

  double tolerance_;
};

/// The most that a map lengthens any step.
[[nodiscard]] double stretch_of(const Transform& map);

/// From `start` anticlockwise to `end`: above 0, and up to 360. Equal angles make a whole turn.
[[nodiscard]] double sweep_between(double start, double end);

}  // namespace elbowroom::dxf
