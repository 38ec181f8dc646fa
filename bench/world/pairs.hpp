#pragma once

namespace elbowroom::bench {

/// The races with Boost's R-tree.
void race_pairs();

}  // namespace elbowroom::bench
