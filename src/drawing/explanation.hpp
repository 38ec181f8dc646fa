#pragma once

#include "elbowroom/region.hpp"

namespace elbowroom {

/// Why labels with a guide went where they did. All but the guides are places of a label's middle.
struct Explanation {
  Lines guides;
  Lines collision_space;  // its outline, near the guides
  Lines free_stretches;
  Region free_space;  // one label's may overlap another's
};

}  // namespace elbowroom
