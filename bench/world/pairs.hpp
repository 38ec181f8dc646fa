#pragma once

namespace elbowroom::bench {

/// The races with Boost's R-tree.
void race_pairs();
/// Rays, sweeps and searches among bodies that stand still.
void race_queries();

}  // namespace elbowroom::bench
