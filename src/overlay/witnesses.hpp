// One vertex or edge often settles a relation. In an invalid region, though, it need not be part of the region, so that
// has to be shown. Each test here is sure when it says yes.
#pragma once

#include "overlay/edge_set.hpp"

namespace elbowroom::overlay {

/// Whether all of an edge of `shape` is part of it.
[[nodiscard]] bool is_solid(const Edge& edge, const Operand& shape);

/// Whether one of the points of `region` is part of it.
[[nodiscard]] bool belongs(std::size_t vertex, const Region& region);

/// Whether a likely vertex of `a` is part of it, and inside `b` or, if that counts, on its border.
[[nodiscard]] bool seen_in(const Region& a, const Region& b, bool border_counts);

/// Whether a vertex of `region` is part of it, and outside `box`.
[[nodiscard]] bool seen_beyond(const Region& region, const Box& box);

}  // namespace elbowroom::overlay
