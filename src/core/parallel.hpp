#pragma once

#include <cstddef>
#include <functional>

namespace elbowroom {

/// Calls `body(begin, end)` on runs that together cover 0 to `count`, perhaps at the same time. A run is about `grain`
/// long or longer. Where the runs start depends on the threads, so results must not. An exception is passed on.
void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body);

}  // namespace elbowroom
