// Finds the room round a point, in linework that was never drawn to close.
#pragma once

#include <optional>

#include "drawing/scene.hpp"
#include "elbowroom/region.hpp"

namespace elbowroom {

/// It refers to the scene, which must outlive it.
class Rooms {
 public:
  /// `obstacles` are those of the scene alone.
  Rooms(const Scene& scene, Obstacles obstacles);

  /// The face of the walls round `point`, cut off at gaps, doors and other openings that are clearly narrower than
  /// itself. Nothing if it is open all the same. `height` is that of the label, and sets how fine the search is.
  [[nodiscard]] std::optional<Region> round(Point point, double height) const;

 private:
  const Scene& scene_;
  Obstacles obstacles_;
  Box extent_;
};

}  // namespace elbowroom
