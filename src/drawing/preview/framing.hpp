// Chooses what a preview looks at.
#pragma once

#include <span>
#include <vector>

#include "drawing/preview/picture.hpp"

namespace elbowroom::preview {

/// The bounds of `things`, less those that lie far from the rest. It is never narrower or lower than `least_size`.
[[nodiscard]] Box content_frame(std::span<const Box> things, double least_size);

/// Views, `aspect` times as wide as high, of up to `most` of the busiest places that the frame shows too small to
/// read, or not at all.
[[nodiscard]] std::vector<Box> close_ups(const Picture& picture, double aspect, std::size_t most);

/// The value that `share` of `values` lie below. There must be one.
[[nodiscard]] double quantile(std::vector<double> values, double share);

}  // namespace elbowroom::preview
