// Regions as Clipper2's paths.
#pragma once

#include <clipper2/clipper.h>

#include <algorithm>

#include "elbowroom/region.hpp"

namespace elbowroom::bench::clipper2 {

/// Multiplied by `scale` and rounded to integers. Shells run anticlockwise and holes clockwise, for the non-zero rule.
inline Clipper2Lib::Paths64 from(const Region& region, double scale) {
  Clipper2Lib::Paths64 paths;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    for (std::uint32_t ring = shell; ring < end; ++ring) {
      Clipper2Lib::Path64& path = paths.emplace_back();
      for (const Point point : region.ring(ring)) path.emplace_back(point.x * scale, point.y * scale);
      if (Clipper2Lib::IsPositive(path) != (ring == shell)) std::ranges::reverse(path);
    }
  }
  return paths;
}

/// In the units from before `scale`.
inline double area(const Clipper2Lib::Paths64& paths, double scale) {
  return Clipper2Lib::Area(paths) / (scale * scale);
}

}  // namespace elbowroom::bench::clipper2
