// DXF is three-dimensional, and a sheet is its view from above.
#pragma once

#include <algorithm>
#include <cmath>

#include "elbowroom/primitives.hpp"

namespace elbowroom::dxf {

inline constexpr double degrees_per_radian = 57.29577951308232;

struct Vector {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(Vector, Vector) = default;
  friend constexpr Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vector operator*(Vector a, double k) { return {a.x * k, a.y * k, a.z * k}; }
  [[nodiscard]] constexpr Point xy() const { return {x, y}; }
};

[[nodiscard]] constexpr double dot_product(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

[[nodiscard]] constexpr Vector cross_product(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[nodiscard]] inline double norm(Vector a) { return length({length(a.xy()), a.z}); }

/// `a` at length 1, or `otherwise` if it has no length.
[[nodiscard]] inline Vector normalised(Vector a, Vector otherwise) {
  const double size = norm(a);
  return size > 0 ? Vector{a.x / size, a.y / size, a.z / size} : otherwise;
}

/// An object coordinate system.
struct Axes {
  Vector x{1, 0, 0};
  Vector y{0, 1, 0};
  Vector z{0, 0, 1};

  [[nodiscard]] constexpr Vector to_world(Vector p) const { return x * p.x + y * p.y + z * p.z; }
  [[nodiscard]] constexpr Vector to_object(Vector p) const {
    return {dot_product(x, p), dot_product(y, p), dot_product(z, p)};
  }

  /// The "arbitrary axis algorithm" of the DXF reference.
  [[nodiscard]] static Axes about(Vector extrusion) {
    const Axes world;
    const Vector normal = normalised(extrusion, world.z);
    const bool near_z = std::max(std::abs(normal.x), std::abs(normal.y)) < 1.0 / 64;
    const Vector first = normalised(cross_product(near_z ? world.y : world.z, normal), world.x);
    return {first, cross_product(normal, first), normal};
  }
};

/// An affine map from the space of a block or layout onto the sheet.
struct Projection {
  Transform plan;  // of the plane z = 0
  Point z_axis;

  [[nodiscard]] constexpr Point of_step(Vector step) const { return plan.of_step(step.xy()) + z_axis * step.z; }
  [[nodiscard]] constexpr Point operator()(Vector p) const { return of_step(p) + plan.origin; }
  /// The map for coordinates along `axes`.
  [[nodiscard]] constexpr Projection along(const Axes& axes) const {
    return {{of_step(axes.x), of_step(axes.y), plan.origin}, of_step(axes.z)};
  }
  /// The map for coordinates that count from `origin`.
  [[nodiscard]] constexpr Projection from(Vector origin) const {
    return {{plan.x_axis, plan.y_axis, (*this)(origin)}, z_axis};
  }
  /// The map for the plane of a flat entity.
  [[nodiscard]] constexpr Transform plane(const Axes& axes, double elevation) const {
    return along(axes).from({0, 0, elevation}).plan;
  }
};

}  // namespace elbowroom::dxf
