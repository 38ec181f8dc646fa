#pragma once

namespace elbowroom::bench {

/// The races of circles and rectangles round shapes, of points inside them, and of rays.
void race_fitting();

}  // namespace elbowroom::bench
