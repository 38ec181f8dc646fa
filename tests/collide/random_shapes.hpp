// Shapes and poses that the tests of collisions share.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "elbowroom/collision.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/transform.hpp"
#include "elbowroom/validity.hpp"

namespace elbowroom {

inline constexpr Point far_away{512345.25, 5432109.5};

inline Collider shape(std::string_view wkt, double radius = 0) { return Collider(from_wkt(wkt), radius); }

inline Point anywhere(Random& random, double reach) {
  return {random.between(-reach, reach), random.between(-reach, reach)};
}
inline Pose any_pose(Random& random, double reach) { return {anywhere(random, reach), random.between(0, 360)}; }

inline std::vector<Point> star(Random& random, int corners, double least, double most) {
  std::vector<Point> ring(static_cast<std::size_t>(corners));
  for (int i = 0; i < corners; ++i)
    ring[i] = direction((i + random.between(0, 0.5)) * 360 / corners) * random.between(least, most);
  return ring;
}

inline Region any_region(Random& random) {
  const int corners = 5 + static_cast<int>(random.below(20));
  switch (random.below(4)) {
    case 0:
      return Region(convex_hull(star(random, corners, 1.9, 2)));
    case 1: {
      Region ring(star(random, corners + 8, 5, 6));
      ring.add_hole(star(random, corners, 2, 4));
      return ring;
    }
    case 2: {
      Region two(star(random, corners, 0.5, 2));
      two.add(shifted(Region(star(random, corners, 0.5, 1)), {4, 0}));
      return two;
    }
    default:
      return Region(star(random, corners * 4, 1, 3));
  }
}

inline Collider any_collider(Random& random) {
  const double size = random.between(0.2, 2);
  switch (random.below(8)) {
    case 0:
      return Collider(Circle{anywhere(random, 1), size});
    case 1:
      return Collider(Capsule{{anywhere(random, 2), anywhere(random, 2)}, size / 2});
    case 2:
      return Collider(OrientedBox{anywhere(random, 1), 3, size, random.between(0, 360)});
    case 3:
      return Collider(Segment{anywhere(random, 3), anywhere(random, 3)});
    case 4:
      return Collider(Geometry{.lines = Lines(star(random, 6, 1, 3))}, random.below(2) * size / 4);
    case 5:
      return Collider(any_region(random), size / 4);
    default:
      return Collider(any_region(random));
  }
}

/// A valid polygon, a line or a point on a small grid, where much touches.
inline Geometry any_on_grid(Random& random) {
  for (;;) {
    std::vector<Point> points(1 + random.below(6));
    for (Point& p : points) p = {static_cast<double>(random.below(5)), static_cast<double>(random.below(5))};
    Geometry geometry;
    if (points.size() == 1) {
      geometry.points = points;
    } else if (random.below(8) == 0) {
      geometry.lines = Lines(std::span(points).first(std::min<std::size_t>(points.size(), 3)));
      if (points.size() > 2 && cross(points[1] - points[0], points[2] - points[0]) == 0) continue;
    } else {
      geometry.region = Region(points);
    }
    if (is_valid(geometry)) return geometry;
  }
}

inline Posed moved(Posed posed, Point step) {
  posed.pose.position = posed.pose.position + step;
  return posed;
}

}  // namespace elbowroom
