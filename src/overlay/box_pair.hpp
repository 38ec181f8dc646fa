#pragma once

#include <optional>

#include "elbowroom/region.hpp"
#include "overlay/winding.hpp"

namespace elbowroom::overlay {

/// A short cut for two upright rectangles, which so often have sides in line. Those cut the plane into nine cells at
/// most, and the result is some of them, exactly. For any other input there is none.
[[nodiscard]] std::optional<Region> combine_box_pair(const Region& a, const Region& b, Operation operation);

}  // namespace elbowroom::overlay
