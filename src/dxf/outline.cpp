#include "dxf/outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "dxf/limits.hpp"
#include "dxf/space.hpp"

namespace elbowroom::dxf {
namespace {

using Control = std::array<Weighted, limits::spline_degree + 1>;

Weighted blend(const Weighted& a, const Weighted& b, double share) {
  const double weight = a.weight * (1 - share) + b.weight * share;
  return {Segment{a.point, b.point}.at(b.weight * share / weight), weight};
}

/// The Bezier points of the piece from knot `span` to the next: Boehm's insertion of both until they are full.
Control bezier_of(const Spline& spline, std::size_t span) {
  const std::size_t degree = spline.degree;
  const double* knots = spline.knots.data() + span - degree;
  const double low = knots[degree];
  const double high = knots[degree + 1];
  Control control;
  for (std::size_t i = 0; i <= degree; ++i)
    control[i] = {spline.points[span - degree + i], spline.weights[span - degree + i]};
  for (std::size_t round = 1; round <= degree; ++round) {
    for (std::size_t i = 0; i + round <= degree; ++i) {
      const double left = knots[i + round];
      control[i] = blend(control[i], control[i + 1], (low - left) / (knots[i + degree + 1] - left));
    }
  }
  for (std::size_t round = 1; round <= degree; ++round) {
    for (std::size_t i = degree; i >= round; --i) {
      control[i] = blend(control[i - 1], control[i], (high - low) / (knots[i + degree + 1 - round] - low));
    }
  }
  return control;
}

/// The tangents at which cubic pieces join with equal curvature, by Thomas's algorithm.
std::vector<Point> smooth_tangents(std::span<const Point> fit, std::span<const double> chords,
                                   std::optional<Point> start, std::optional<Point> end) {
  const std::size_t last = chords.size();
  const auto slope = [&](std::size_t i) { return (fit[i + 1] - fit[i]) / chords[i]; };
  std::vector<Point> tangents(last + 1);
  std::vector<double> upper(last);
  upper[0] = start ? 0 : 0.5;
  tangents[0] = start.value_or(slope(0) * 1.5);
  for (std::size_t i = 1; i < last; ++i) {
    const double pivot = 2 * (chords[i - 1] + chords[i]) - chords[i] * upper[i - 1];
    upper[i] = chords[i - 1] / pivot;
    tangents[i] = (3 * (slope(i - 1) * chords[i] + slope(i) * chords[i - 1]) - tangents[i - 1] * chords[i]) / pivot;
  }
  tangents[last] = end.value_or((slope(last - 1) * 3 - tangents[last - 1]) / (2 - upper[last - 1]));
  for (std::size_t i = last; i-- > 0;) tangents[i] = tangents[i] - tangents[i + 1] * upper[i];
  return tangents;
}

double size_of(std::span<const Point> points) {
  const Box box = bounds(points);
  return distance(box.min, box.max) / 2;
}

}  // namespace

double stretch_of(const Transform& map) {
  const Point turned = perpendicular(map.x_axis);
  return (length(turned + map.y_axis) + length(turned - map.y_axis)) / 2;
}

double sweep_between(double start, double end) {
  const double sweep = std::fmod(std::fmod(end, 360) - std::fmod(start, 360) + 720, 360);
  // A whole turn that was stored in radians comes back a hair too long.
  return sweep > 1e-9 ? sweep : 360;
}

void Outline::clear() {
  points.clear();
  error = 0;
  curved = false;
}

double Outline::tolerance_for(double size) const {
  return tolerance_ > 0 ? std::min(tolerance_, size * 0.02) : size * 2e-4;
}

void Outline::add_inside_of_arc(const Transform& frame, Point first, double sweep) {
  // An edge across t radians lies within r t t / 8 of its arc.
  const double radians = std::abs(sweep) / degrees_per_radian;
  const double radius = stretch_of(frame);
  const double bend = radius * radians * radians / 8;
  const double wanted = std::ceil(std::sqrt(bend / tolerance_for(radius * std::min(radians, 1.0))));
  const int edges = wanted >= 1 ? static_cast<int>(std::min<double>(wanted, limits::edges_of_arc)) : 1;
  const Transform turn = Transform::rotate(sweep / edges);
  for (int i = 1; i < edges; ++i) {
    first = turn.of_step(first);
    add(frame(first));
  }
  error = std::max(error, bend / edges / edges);
  curved = true;
}

void Outline::add_arc(const Transform& frame, double start, double sweep) {
  const Point first = direction(start);
  add(frame(first));
  add_inside_of_arc(frame, first, sweep);
  add(frame(std::abs(sweep) == 360 ? first : direction(start + sweep)));
}

void Outline::add_bulge(const Transform& plane, Point from, Point to, double bulge) {
  add(plane(from));
  if (std::abs(bulge) > 1e-12 && from != to) {
    const Point radius = (from - to) / 2 - perpendicular(to - from) * ((1 / bulge - bulge) / 4);
    const Transform frame{radius, perpendicular(radius), from - radius};
    add_inside_of_arc(frame.then(plane), {1, 0}, 4 * angle_of({1, bulge}));
  }
  add(plane(to));
}

/// A Bezier curve lies in the hull of its control points, so their distance from the chord bounds its own.
void Outline::add_bezier(std::span<const Weighted> control, double tolerance, int halvings) {
  const Segment chord{control.front().point, control.back().point};
  double away = 0;
  for (const Weighted& each : control) away = std::max(away, distance(each.point, closest_point(chord, each.point)));
  if (!(away > tolerance) || halvings == limits::halvings_of_spline_span || points.size() > limits::edges_of_spline) {
    error = std::max(error, away);
    add(chord.to);
    return;
  }
  Control left;
  Control right;
  std::ranges::copy(control, right.begin());
  for (std::size_t round = 0; round < control.size(); ++round) {
    left[round] = right[0];
    for (std::size_t i = 0; i + round + 1 < control.size(); ++i) right[i] = blend(right[i], right[i + 1], 0.5);
  }
  add_bezier({left.data(), control.size()}, tolerance, halvings + 1);
  add_bezier({right.data(), control.size()}, tolerance, halvings + 1);
}

void Outline::add_spline(const Spline& spline) {
  const double tolerance = tolerance_for(size_of(spline.points));
  bool started = false;
  for (std::size_t span = spline.degree; span < spline.points.size(); ++span) {
    if (spline.knots[span] == spline.knots[span + 1]) continue;
    const Control control = bezier_of(spline, span);
    if (!started) add(control[0].point);
    started = true;
    add_bezier({control.data(), spline.degree + 1}, tolerance, 0);
  }
  curved = curved || spline.degree > 1;
}

void Outline::add_fitted(std::span<const Point> fit, std::span<const double> chords, std::optional<Point> start_tangent,
                         std::optional<Point> end_tangent) {
  if (chords.empty()) return;
  const double tolerance = tolerance_for(size_of(fit));
  const std::vector<Point> tangents = smooth_tangents(fit, chords, start_tangent, end_tangent);
  add(fit.front());
  for (std::size_t i = 0; i < chords.size(); ++i) {
    const double third = chords[i] / 3;
    const Weighted control[] = {
        {fit[i]}, {fit[i] + tangents[i] * third}, {fit[i + 1] - tangents[i + 1] * third}, {fit[i + 1]}};
    add_bezier(control, tolerance, 0);
  }
  curved = true;
}

}  // namespace elbowroom::dxf
