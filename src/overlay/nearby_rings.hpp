// Beside a small shape, few of the holes or islands of a large one matter.
#pragma once

#include "elbowroom/region.hpp"

namespace elbowroom::overlay {

/// Whether one pass to pick out the rings near `window` is likely to save several over all of them.
[[nodiscard]] inline bool has_many_rings_beside(const Region& region, const Box& window) {
  constexpr std::size_t many = 32;
  constexpr std::size_t short_ring = 64;
  return region.ring_count() > many && region.points().size() < short_ring * region.ring_count() &&
         4 * window.width() < region.bounds().width() && 4 * window.height() < region.bounds().height();
}

/// Some of the rings of `region`, which fill the same as all of them in and just round `window`.
[[nodiscard]] Region rings_near(const Region& region, const Box& window);

}  // namespace elbowroom::overlay
