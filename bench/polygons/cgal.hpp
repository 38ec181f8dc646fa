// CGAL is slow to compile, and wants a flag that slows other code, so it has a file of its own.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom::bench {

/// Copies `points` into CGAL's type, and returns the job of finding their hull.
std::function<std::vector<Point>()> cgal_hull_job(std::span<const Point> points);
/// The same for the radius of their smallest enclosing circle.
std::function<double()> cgal_circle_job(std::span<const Point> points);
/// And for the area of their smallest rectangle.
std::function<double()> cgal_rectangle_job(std::span<const Point> points);

}  // namespace elbowroom::bench
