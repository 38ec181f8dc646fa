// What the layer options say of each layer of a drawing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dxf/sheet.hpp"
#include "elbowroom/drawing.hpp"

namespace elbowroom {

/// The layer of the leaders that `fix` and `label` draw: LABEL_LEADERS, with a number if the drawing hides that one.
[[nodiscard]] std::string leader_layer(const dxf::Document& document);

struct LayerRule {
  bool movable = true;
  bool ignored = false;
  bool keep_out = false;
  bool solid = false;

  // Where one of these is not set, it is inferred.
  std::optional<bool> anchor;
  std::optional<bool> wall;
  std::optional<bool> grouped;
  std::optional<Meaning::Tie> tie;
};

/// One for each of Document::layers.
using LayerRules = std::vector<LayerRule>;

/// For each of Document::layers, whether one of `patterns` matches it. A pattern that matches none is an error,
/// which names `option` and the layers with the nearest names.
[[nodiscard]] std::vector<bool> match_layers(const dxf::Document& document, const Layers& patterns,
                                             std::string_view option);

/// Whether a path has an inside, which `keep_out` makes an obstacle.
[[nodiscard]] bool is_closed(const dxf::Sheet& sheet, const dxf::Path& path);

/// Throws if any option is out of range.
[[nodiscard]] LayerRules layer_rules(const dxf::Document& document, const DrawingOptions& options);

}  // namespace elbowroom
