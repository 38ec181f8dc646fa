// Levenberg-Marquardt descent on the true distances. A circle is held as the coefficients of its equation, as Chernov
// and Lesort advise: unlike a centre and a radius, those stay small as an arc flattens, and can pass through a line.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/circle_side.hpp"
#include "core/convex.hpp"
#include "polygon/checked_circle.hpp"

namespace elbowroom {
namespace {

using Vector = std::array<double, 4>;
using Matrix = std::array<Vector, 4>;

/// Where a(x² + y²) + dot(b, (x, y)) + c is 0.
struct Curve {
  double a;
  Point b;
  double c;

  /// The same curve with dot(b, b) - 4ac = 1, which the rest assume. NaN if it has no points.
  [[nodiscard]] Curve normalised() const {
    const double size = std::sqrt(dot(b, b) - 4 * a * c);
    return {a / size, b / size, c / size};
  }
  /// The distance of `p` from the centre, in radii.
  [[nodiscard]] double radii_to(Point p) const { return length(p * (2 * a) + b); }
  [[nodiscard]] double signed_distance(Point p) const {
    return 2 * (a * dot(p, p) + dot(b, p) + c) / (1 + radii_to(p));
  }
  [[nodiscard]] double cost(std::span<const Point> points) const {
    double sum = 0;
    for (const Point p : points) {
      const double gap = signed_distance(p);
      sum += gap * gap;
    }
    return sum;
  }
};

/// Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
Vector solve(Matrix matrix, Vector right) {
  for (std::size_t pivot = 0; pivot < 4; ++pivot) {
    for (std::size_t row = 0; row < 4; ++row) {
      if (row == pivot) continue;
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t column = 0; column < 4; ++column) matrix[row][column] -= factor * matrix[pivot][column];
      right[row] -= factor * right[pivot];
    }
  }
  for (std::size_t row = 0; row < 4; ++row) right[row] /= matrix[row][row];
  return right;
}

/// The normal equations of a linear least-squares problem.
struct Equations {
  Matrix matrix{};
  Vector right{};

  void add(const Vector& row, double wanted) {
    for (std::size_t i = 0; i < 4; ++i) {
      for (std::size_t j = 0; j < 4; ++j) matrix[i][j] += row[i] * row[j];
      right[i] += row[i] * wanted;
    }
  }
};

/// For the change of coefficients that would bring each distance to 0.
Equations linearised(const Curve& curve, std::span<const Point> points) {
  Equations equations;
  for (const Point p : points) {
    const double gap = curve.signed_distance(p);
    const double radii = std::max(curve.radii_to(p), 1e-6);
    equations.add({(dot(p, p) - gap * gap + 2 * gap * curve.c) / radii, (p.x - gap * curve.b.x) / radii,
                   (p.y - gap * curve.b.y) / radii, (1 + 2 * gap * curve.a) / radii},
                  -gap);
  }
  // Scaling all four changes nothing, so that is ruled out.
  equations.add({curve.a, curve.b.x, curve.b.y, curve.c}, 0);
  return equations;
}

Curve descend(Curve curve, std::span<const Point> points) {
  double cost = curve.cost(points);
  double damping = 1e-4;
  for (int round = 0; round < 200 && damping < 1e6; ++round) {
    Equations equations = linearised(curve, points);
    for (std::size_t i = 0; i < 4; ++i) equations.matrix[i][i] += damping * static_cast<double>(points.size());
    const Vector step = solve(equations.matrix, equations.right);
    const Curve next = Curve{curve.a + step[0], curve.b + Point{step[1], step[2]}, curve.c + step[3]}.normalised();
    const double next_cost = next.cost(points);
    const bool better = next_cost < cost;
    if (better) {
      curve = next;
      cost = next_cost;
    }
    damping = better ? std::max(damping / 10, 1e-14) : damping * 10;
    if (std::abs(step[0]) + std::abs(step[1]) + std::abs(step[2]) + std::abs(step[3]) < 1e-15) break;
  }
  return curve;
}

/// Kåsa's fit, which is right for whole circles; that fit off its centre, in case the points are symmetric about it;
/// and the best line, which is near a flat arc. The points' mean is (0, 0).
std::array<Curve, 3> starts_for(std::span<const Point> points) {
  Equations equations;
  equations.add({1, 0, 0, 0}, 1);
  for (const Point p : points) equations.add({0, p.x, p.y, 1}, -dot(p, p));
  const Vector fit = solve(equations.matrix, equations.right);
  const Matrix& sums = equations.matrix;
  const Point across = direction(angle_of({sums[1][1] - sums[2][2], 2 * sums[1][2]}) / 2 + 90);
  return {Curve{1, {fit[1], fit[2]}, fit[3]}.normalised(), Curve{1, {fit[1] + 0.3, fit[2] + 0.2}, fit[3]}.normalised(),
          Curve{0, across, 0}};
}

double sweep_of(std::span<const Point> points, Point centre) {
  std::vector<double> angles(points.size());
  std::ranges::transform(points, angles.begin(), [&](Point p) { return angle_of(p - centre); });
  std::ranges::sort(angles);
  double sweep = angles.back() - angles.front();
  for (std::size_t i = 1; i < angles.size(); ++i) sweep = std::min(sweep, 360 - (angles[i] - angles[i - 1]));
  return sweep;
}

std::optional<CircleFit> least_squares(std::span<const Point> points) {
  const Box box = bounds(points);
  const Point middle = box.centre();
  const double size = magnitude(box.shifted(-middle));
  const auto count = static_cast<double>(points.size());
  std::vector<Point> local(points.size());
  std::ranges::transform(points, local.begin(), [&](Point p) { return (p - middle) / size; });
  Point mean;
  for (const Point p : local) mean = mean + p / count;
  for (Point& p : local) p = p - mean;

  Curve best{};
  double least_cost = infinity;
  for (const Curve& start : starts_for(local)) {
    const Curve curve = descend(start, local);
    if (const double cost = curve.cost(local); cost < least_cost) {
      best = curve;
      least_cost = cost;
    }
  }
  // `a` is about how far the arc bulges from a line, and a bulge of a few rounding steps is noise.
  if (std::abs(best.a) < 0x1p-50 * (1 + magnitude(box) / size)) return std::nullopt;
  const Point centre = best.b / (-2 * best.a);
  return CircleFit{checked_circle(middle + (mean + centre) * size, size / std::abs(2 * best.a)),
                   std::sqrt(least_cost / count) * size, sweep_of(local, centre)};
}

}  // namespace

std::optional<CircleFit> fit_circle(std::span<const Point> points) {
  require_finite(points, "a point");
  if (points.empty()) return std::nullopt;
  const Point a = points[0];
  const auto b = std::ranges::find_if(points, [&](Point p) { return p != a; });
  const auto c = std::find_if(b, points.end(), [&](Point p) { return turn(a, *b, p) != 0; });
  if (c == points.end()) return std::nullopt;
  if (std::ranges::any_of(points, [&](Point p) { return circle_side(a, *b, *c, p) != 0; }))
    return least_squares(points);
  const std::optional<Circle> circle = circle_through(a, *b, *c);
  return circle ? std::optional(CircleFit{*circle, 0, sweep_of(points, circle->centre)}) : std::nullopt;
}

}  // namespace elbowroom
