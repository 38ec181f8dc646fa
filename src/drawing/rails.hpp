// Where a text that runs along a line may go.
#pragma once

#include <vector>

#include "drawing/surroundings.hpp"
#include "elbowroom/labels.hpp"

namespace elbowroom {

/// The longest step, in heights, of a text that cannot leave its line or leader.
inline constexpr double nudge = 1;

/// Along the line, on the text's own side and at its own distance, and a nudge straight across it. The label has its
/// shape and clearance, and its home is the start of `box`.
[[nodiscard]] std::vector<Segment> rails_for(const Track& track, const TextBox& box, const Label& label);

}  // namespace elbowroom
