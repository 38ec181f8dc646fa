#pragma once

#include "elbowroom/picture.hpp"
#include "elbowroom/roads.hpp"

namespace elbowroom::cli {

/// A map of the roads and blocks. Where there is room to see them, it adds road markings, houses and trees, which are
/// only decoration.
[[nodiscard]] Picture town_picture(const RoadNetwork& network);

}  // namespace elbowroom::cli
