// Growing and shrinking. Results are valid and canonical, as those of booleans.hpp are.
#pragma once

#include <cstdint>
#include <optional>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// How the outside of a corner is closed.
enum class Join : std::uint8_t { round, miter, bevel };
/// How a line ends. A point is a disc, a square or nothing.
enum class Cap : std::uint8_t { round, square, flat };

struct OffsetOptions {
  Join join = Join::round;
  Cap cap = Cap::round;
  /// A miter is cut off at this many times the distance from its corner. At least 1.
  double miter_limit = 5;
  /// How far the outline may be from the true curve, to either side, where that is round or a tight hollow. By default
  /// it is 1/800 of the distance, which gives a circle 64 sides. It is held to between 1e-9 and 0.25 of the distance.
  std::optional<double> arc_tolerance;
};

/// All that is within `distance` of the region or, if that is negative, all of it that is at least so far from its
/// outside. Shrinking past nothing gives nothing.
[[nodiscard]] Region offset(const Region& region, double distance, const OffsetOptions& options = {});

/// A band that reaches `distance` to each side of the lines. One that ends where it starts has a join there.
[[nodiscard]] Region offset(const Lines& lines, double distance, const OffsetOptions& options = {});

/// The union of the offsets of its points, lines and region.
[[nodiscard]] Region offset(const Geometry& geometry, double distance, const OffsetOptions& options = {});

}  // namespace elbowroom
