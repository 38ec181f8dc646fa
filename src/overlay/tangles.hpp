#pragma once

#include "overlay/paths.hpp"

namespace elbowroom::overlay {

/// Whether the average edge `meets` more than `most_each` edges, judged by so many `samples`.
[[nodiscard]] bool edges_meet_often(const Paths& paths, bool (*meets)(const Segment&, const Segment&),
                                    std::size_t most_each, std::size_t samples);

}  // namespace elbowroom::overlay
