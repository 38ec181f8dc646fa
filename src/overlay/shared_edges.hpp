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

/// Replaces each number in such a list by that of the first listed edge with the same two ends: its original.
void find_originals(const Paths& paths, std::span<std::uint32_t> edges);

[[nodiscard]] std::size_t count_repeated_edges(const Paths& paths);

/// Appends what is left of `paths` without the edges that two of them run over in opposite directions.
void add_unshared_stretches(const Paths& paths, Paths& stretches);

/// As many of the stretches must leave each point as arrive there. Joints in the middle of a straight side are dropped.
[[nodiscard]] Paths joined_into_rings(const Paths& stretches);

}  // namespace elbowroom::overlay
