#pragma once

#include <cmath>

#include "elbowroom/error.hpp"
#include "elbowroom/rays.hpp"

namespace elbowroom {

inline void require_ray(const Ray& ray) {
  // Zero times a number is zero unless that is infinite or NaN.
  const Point zero = ray.origin * 0 + ray.heading * 0;
  if (std::isnan(zero.x + zero.y)) throw Error("a ray has a coordinate that is not finite");
  if (ray.heading == Point{}) throw Error("a ray needs a heading other than (0, 0)");
}

}  // namespace elbowroom
