// Which marker a text names. Nothing in a file says so for loose text, but the program that wrote a layer's labels put
// each at the same offset from its point, and that offset tells the point even where another is nearer.
#pragma once

#include <cstdint>
#include <vector>

#include "drawing/scene.hpp"

namespace elbowroom {

struct Anchoring {
  std::uint32_t marker = dxf::none;
  std::uint32_t place = dxf::none;  // the marker's
  /// It is the text's own block, or stands at an offset that many texts share. Otherwise it is merely the nearest.
  bool sure = false;
  /// The text is on a layer where some texts stand at a shared offset from their markers.
  bool among_labels = false;
};

/// One for each of the sheet's texts.
[[nodiscard]] std::vector<Anchoring> find_anchors(const Scene& scene);

}  // namespace elbowroom
