#pragma once

#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// What two edges whose boxes meet count for.
using Weigh = std::size_t (*)(const Segment&, const Segment&);

/// Whether all that the average edge meets weighs more than `most_each`, judged by so many `samples`.
[[nodiscard]] bool edges_meet_often(const Paths& paths, Weigh weigh, std::size_t most_each, std::size_t samples);

}  // namespace elbowroom::overlay
