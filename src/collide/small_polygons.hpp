// Separating-axis tests for convex polygons of up to eight corners.
#pragma once

#include "collide/frame.hpp"

namespace elbowroom::collision {

/// Tests all the axes of one pair at once.
[[nodiscard]] Separation separate_in_lanes(const Frame& frame);

/// The edge of a polygon that `point` is furthest beyond, or least within. The nearest point is on that one.
[[nodiscard]] std::size_t edge_facing(const SmallPolygon& polygon, const Point& point);

/// Whether something that moves in a straight line runs into a small polygon, and if so, how.
struct Approach {
  Verdict verdict = Verdict::in_doubt;
  double steps = 0;  ///< How many it makes first.
  Point normal;      ///< Out of the polygon.
  Point touch;
};

/// The first shape makes up to one `step`. It is a yes if it starts clear by `margin`, goes as deep, and touches with a
/// corner. It is a no if it never comes that near. All is in the coordinates of the second shape.
[[nodiscard]] Approach approach_in_lanes(const Frame& frame, const Point& step, double margin);
/// The same for a point that goes on for ever. It does not tell `touch`.
[[nodiscard]] Approach approach_in_lanes(const Form& polygon, const Ray& ray, double margin);

/// The edge by which the centre of the first shape, a circle, gets within all of the second's once they are moved out
/// by the radius. It is a yes if it starts clear by `margin`, and a no if it never comes that near them all.
struct Breach {
  Verdict verdict = Verdict::in_doubt;
  double steps = 0;
  std::size_t edge = 0;
};
[[nodiscard]] Breach breach_in_lanes(const Frame& frame, const Point& step, double margin);

/// Pairs of rectangles, and how they lie, in columns.
struct RectanglePairs {
  static constexpr std::size_t capacity = 32;

  struct alignas(64) Points {
    double x[capacity], y[capacity];

    Point operator[](std::size_t i) const { return {x[i], y[i]}; }
    void set(std::size_t i, Point point) {
      x[i] = point.x;
      y[i] = point.y;
    }
  };
  struct Rectangles {
    Points centre, heading, half;

    Rectangle operator[](std::size_t i) const { return {centre[i], heading[i], half[i]}; }
    void set(std::size_t i, const Rectangle& rectangle) {
      centre.set(i, rectangle.centre);
      heading.set(i, rectangle.heading);
      half.set(i, rectangle.half);
    }
  };

  Rectangles a, b;
  Points a_to_b_heading, a_to_b_origin;
  Points normal, touch;
  double gap[capacity], tilt[capacity];
};

/// Tests a pair in each lane.
void separate_in_lanes(RectanglePairs& pairs);

[[nodiscard]] inline Rectangle moved(const Rectangle& rectangle, const Motion& motion) {
  return {motion(rectangle.centre), motion.turn(rectangle.heading), rectangle.half};
}

/// Both shapes are small polygons.
[[nodiscard]] inline Separation separate(const Frame& frame) {
  if (frame.a.rectangle && frame.b.rectangle)
    return separate(moved(*frame.a.rectangle, frame.a_to_b), *frame.b.rectangle);
  return separate_in_lanes(frame);
}

}  // namespace elbowroom::collision
