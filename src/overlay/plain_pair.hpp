#pragma once

#include <optional>

#include "overlay/overlay.hpp"

namespace elbowroom::overlay {

/// A short cut for the commonest small job: two simple rings that cross plainly. Along each, the crossings take it in
/// and out of the other by turns, so the result can be read off without a graph (Weiler and Atherton).
/// It is just what the engine would give. For any other input there is none.
[[nodiscard]] std::optional<Region> combine_plain_pair(const Region& a, const Region& b, Operation operation);

}  // namespace elbowroom::overlay
