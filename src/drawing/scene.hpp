// A sheet as placement sees it: obstacles, and the markers that labels can belong to.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "drawing/layer_rules.hpp"
#include "dxf/sheet.hpp"
#include "elbowroom/labels.hpp"
#include "elbowroom/placement.hpp"
#include "elbowroom/report.hpp"

namespace elbowroom {

/// A point, small circle or small block.
struct Marker {
  Anchor anchor;
  std::uint32_t entity = 0;
};

/// It refers to the document and the rules, which must outlive it.
class Scene {
 public:
  Scene(const dxf::Document& document, const dxf::Sheet& sheet, const LayerRules& rules);

  [[nodiscard]] const dxf::Document& document() const { return document_; }
  [[nodiscard]] const dxf::Sheet& sheet() const { return sheet_; }
  [[nodiscard]] const LayerRule& rule(std::uint32_t layer) const { return rules_[layer]; }

  /// The median height of the sheet's texts, or 0 if it has none.
  [[nodiscard]] double usual_height() const { return usual_height_; }
  /// In the order of their entities. Several may share a place.
  [[nodiscard]] std::span<const Marker> markers() const { return markers_; }
  /// The markers' anchors, with those that coincide taken as one.
  [[nodiscard]] std::vector<Anchor> anchors() const;

  /// All obstacles but text.
  [[nodiscard]] ObstacleList linework() const;
  /// Adds the room of one of Sheet::texts, unless its layer is ignored. The obstacle's id is `text`.
  void add_text(ObstacleList& obstacles, std::uint32_t text) const;
  /// Linework and all text.
  [[nodiscard]] ObstacleList all_obstacles() const;

  /// What an obstacle's id stands for.
  [[nodiscard]] Hit hit(std::uint32_t id) const;

 private:
  const dxf::Document& document_;
  const dxf::Sheet& sheet_;
  const LayerRules& rules_;
  double usual_height_ = 0;
  std::vector<Marker> markers_;
};

}  // namespace elbowroom
