#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "dxf/tags.hpp"

namespace elbowroom::dxf {

/// 0xRRGGBB for an AutoCAD colour index. From 10 to 249 they are 24 hues, each in five shades, full and pale.
[[nodiscard]] constexpr std::uint32_t indexed_colour(int index) {
  constexpr std::uint32_t basic[] = {0xFF0000, 0xFFFF00, 0x00FF00, 0x00FFFF, 0x0000FF,
                                     0xFF00FF, 0xFFFFFF, 0x808080, 0xC0C0C0};
  constexpr std::uint32_t greys[] = {0x33, 0x5B, 0x84, 0xAD, 0xD6, 0xFF};
  constexpr int shades[] = {255, 204, 153, 127, 76};
  if (index < 1 || index > 255) return 0xFFFFFF;
  if (index < 10) return basic[index - 1];
  if (index >= 250) return greys[index - 250] * 0x010101;
  const auto channel = [index, high = shades[index % 10 / 2]](int own_hue) {
    const int low = index % 2 == 1 ? high / 2 : 0;
    const int away = (index / 10 - 1 - own_hue + 24) % 24;
    return static_cast<std::uint32_t>(low + (high - low) * std::clamp(8 - std::min(away, 24 - away), 0, 4) / 4);
  };
  return channel(0) << 16 | channel(8) << 8 | channel(16);
}

[[nodiscard]] inline std::uint32_t colour_of(const Record& record, std::uint32_t by_layer, std::uint32_t by_block) {
  if (record.has(420)) return record.integer(420) & 0xFFFFFF;
  const int index = record.integer(62, 256) % 1024;
  return index == 256 ? by_layer : index == 0 ? by_block : indexed_colour(std::abs(index));
}

}  // namespace elbowroom::dxf
