// Whether a cell repays a finer grid, and how fine.
#pragma once

#include <optional>
#include <span>

#include "polygon/locate/index.hpp"

namespace elbowroom::locating {

/// Fewer queries than this repay no index at all.
inline constexpr double few_queries = 8;
/// Up to so many queries, a sketch of these rings repays better than a grid.
[[nodiscard]] double most_queries_for_sketch(std::span<const Run> rings);

/// Whether a search of these runs is so slow, and so frequent, that a finer grid is worth planning.
[[nodiscard]] bool crowded(std::span<const Run> runs, Budget budget);

/// Whether sorting the edges into a fence would repay and fit.
[[nodiscard]] bool repays_fence(std::span<const Run> runs, Budget budget);

/// The grid that makes building and querying cheapest together, unless none beats searching the runs as they are.
/// Its inner borders lie within `window`, the cell, which holds its lower sides and not its upper ones.
[[nodiscard]] std::optional<Grid> plan_grid(const Point* vertices, std::span<const Run> runs, const Box& window,
                                            Budget budget);

}  // namespace elbowroom::locating
