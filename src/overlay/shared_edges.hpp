// Edges that paths have in common, as neighbours on a map do.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// Whether enough edges repeat others to repay looking for them all, judged by a sample.
[[nodiscard]] bool shares_many_edges(const Paths& paths);

/// For each point, its own number if an edge starts there, and otherwise `none`.
void list_edges(const Paths& paths, std::vector<std::uint32_t>& edges);

/// Replaces each number in such a list, or in a part of one, by that of the first listed edge with the same two ends:
/// its original.
void find_originals(const Paths& paths, std::span<std::uint32_t> edges);

/// All of `edges` that have the same two ends as another of them, and a few more. It is much quicker than that search.
[[nodiscard]] std::vector<std::uint32_t> those_that_may_repeat(const Paths& paths,
                                                               std::span<const std::uint32_t> edges);

[[nodiscard]] std::size_t count_repeated_edges(const Paths& paths);

}  // namespace elbowroom::overlay
