// The rounded sums behind area, length and centroid. Where those of an area or a centroid cancel or leave the range of
// doubles, exact arithmetic has to take over.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// With a sign, or infinity where the sum fails. The ring may be closed or not.
[[nodiscard]] double rounded_area(std::span<const Point> ring);

/// Of paths that lie one after another in `points`. The squares of their edges may overflow or underflow.
[[nodiscard]] double rounded_length(std::span<const Point> points, std::span<const std::uint32_t> ends);

// What the measures `as_given` fall back on. The vector code calls these itself, since a layer round it to check its
// result would add a quarter to the time of a short ring. `whole` is the geometry that has `region`, if there is one.
[[nodiscard]] double exact_area(const Region& region);
[[nodiscard]] std::optional<Point> exact_centroid(const Region& region, const Geometry* whole);

}  // namespace elbowroom
