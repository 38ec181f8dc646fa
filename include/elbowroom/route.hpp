// The shortest way for a shape that slides among obstacles without turning.
#pragma once

#include <cstdint>
#include <vector>

#include "elbowroom/placement.hpp"

namespace elbowroom {

struct Route {
  enum class Status : std::uint8_t {
    found,
    start_blocked,  ///< The shape does not fit at the start. It may not fit at the goal either.
    goal_blocked,
    no_passage,  ///< It fits at both, but cannot get from the one to the other.
  };

  Status status = Status::no_passage;
  /// If found, the positions of the shape's origin: the start, each bend, and the goal.
  std::vector<Point> points;
  double length = 0;

  [[nodiscard]] bool found() const { return status == Status::found; }
};

/// The shape may touch obstacles all the way, so a passage that it just fits is taken. Bends are rounded, so a route
/// is allowed 32 rounding steps of overlap on top of the tolerance, even if that is 0.
///
/// Only obstacles that are about as near as the route is long are looked at. Where there is no passage, that goes for
/// the smaller of the spaces round the start and the goal.
[[nodiscard]] Route shortest_route(const Shape& shape, const Obstacles& obstacles, Point start, Point goal,
                                   const FitOptions& options = {});

}  // namespace elbowroom
