// Recognises the leaders in a drawing by their shape, so that a drafter's count the same as those of an earlier run.
#pragma once

#include <vector>

#include "drawing/scene.hpp"

namespace elbowroom {

/// Finds the short open lines that end at a text and are a LEADER, start at a marker or an arrowhead, or slant away
/// from a landing. It needs the scene's texts and markers only.
[[nodiscard]] std::vector<Leader> find_leaders(const Scene& scene);

}  // namespace elbowroom
