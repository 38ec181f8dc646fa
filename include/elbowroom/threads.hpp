#pragma once

#include <functional>
#include <string_view>

namespace elbowroom {

/// Limits the threads that later calls use. 0, the default, is one for each core. Results never depend on it.
void set_threads(unsigned count);

/// The number of threads that a large job would use now.
[[nodiscard]] unsigned threads();

/// Told now and then what a long call is doing and what share of that, from 0 to 1, is done.
/// It is called on the caller's own thread. An exception that it throws cancels the call.
using Progress = std::function<void(std::string_view stage, double done)>;

}  // namespace elbowroom
