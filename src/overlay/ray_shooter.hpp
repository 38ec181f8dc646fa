// What lies to the left of a point tells in which face the point is.
#pragma once

#include <cstdint>
#include <span>

#include "overlay/graph.hpp"

namespace elbowroom::overlay {

/// Sets the `link` of each shot. It may change their order.
void shoot_rays(const Graph& graph, std::span<Graph::Shot> shots);

/// The same by a sweep upwards, which takes O(n log n) whatever the edges are like. `shoot_rays` turns to it if need
/// be.
void sweep_rays(const Graph& graph, std::span<Graph::Shot> shots);

}  // namespace elbowroom::overlay
