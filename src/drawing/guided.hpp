// Places one new label along a line, or inside a closed shape.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "drawing/guides.hpp"
#include "drawing/stamp.hpp"

namespace elbowroom {

/// Where a label goes or, with a reason, where it would have liked to.
struct Spot {
  Stance pose;
  std::string_view reason;  // empty if it is placed
};

/// The first free place from the start of the first guide that has one, on its left and a clearance away.
/// Without an `angle`, it is turned with the guide so that it reads from below or from the right.
[[nodiscard]] Spot spot_along(const Stamp& stamp, std::span<const Guide> guides, std::optional<double> angle,
                              double clearance, const Obstacles& obstacles);

/// The free place nearest to `target`, or else to the centroid, in the largest of the closed guides that has one.
/// Throws if none is closed.
[[nodiscard]] Spot spot_inside(const Stamp& stamp, std::span<const Guide> guides, std::optional<Point> target,
                               double angle, double clearance, const Obstacles& obstacles);

}  // namespace elbowroom
