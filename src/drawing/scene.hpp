// A sheet as placement sees it: obstacles, and the markers that labels can belong to.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "drawing/block_outline.hpp"
#include "drawing/layer_rules.hpp"
#include "drawing/markers.hpp"
#include "drawing/text_box.hpp"
#include "dxf/sheet.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/labels.hpp"
#include "elbowroom/placement.hpp"
#include "elbowroom/report.hpp"

namespace elbowroom {

/// The widest gap, in heights, between a text and the tip of its leader.
inline constexpr double leader_gap = 1.5;

/// A line in the drawing that leads to a text, whoever drew it.
struct Leader {
  std::uint32_t path = 0;
  Point tip;                        // the end at the text
  std::uint32_t place = dxf::none;  // of the marker at its other end, if there is one
};

/// It refers to the document and the rules, which must outlive it.
///
/// An obstacle's id is the index of a text, or of a path after all texts, or of a circle after all paths.
class Scene {
 public:
  /// `other_height` stands for the usual height if the sheet has no text.
  Scene(const dxf::Document& document, const dxf::Sheet& sheet, const LayerRules& rules, double other_height = 0);

  [[nodiscard]] const dxf::Document& document() const { return document_; }
  [[nodiscard]] const dxf::Sheet& sheet() const { return sheet_; }
  [[nodiscard]] const LayerRule& rule(std::uint32_t layer) const { return rules_[layer]; }

  /// The median height of the sheet's texts.
  [[nodiscard]] double usual_height() const { return usual_height_; }
  [[nodiscard]] const TextBox& box(std::uint32_t text) const { return boxes_[text]; }
  /// The part of a run that must be clear, anticlockwise. It is the core less a graze, such as that of text on its
  /// own line, and less the ends where the font is absent, since those may be wrong.
  [[nodiscard]] dxf::Quad body(const dxf::Text& text, const dxf::TextRun& run) const;
  /// Of Sheet::texts, by their cores. Those on ignored layers are never found.
  [[nodiscard]] const BoxIndex& text_index() const { return text_index_; }
  [[nodiscard]] const Markers& markers() const { return markers_; }
  /// Those that a label of the usual height could seem to belong to. Markers that coincide give one.
  [[nodiscard]] std::vector<Anchor> anchors() const;
  /// In the order of their paths.
  [[nodiscard]] std::span<const Leader> leaders() const { return leaders_; }
  /// Whether a label needs a leader to jump one of Sheet::paths.
  [[nodiscard]] bool is_wall(std::uint32_t index) const;

  /// How small blocks count. Text that stands in the hollow of one is in nobody's way, but none is put there.
  enum class Symbols : std::uint8_t { by_ink, solid };
  /// All obstacles but text. Small circles are discs.
  [[nodiscard]] ObstacleList linework(Symbols symbols = Symbols::solid) const;
  /// Adds the room of one of Sheet::texts, unless its layer is ignored.
  void add_text(ObstacleList& obstacles, std::uint32_t text) const;
  /// Linework and all text.
  [[nodiscard]] ObstacleList all_obstacles() const;

  [[nodiscard]] std::uint32_t path_id(std::uint32_t path) const { return first_path_id_ + path; }
  [[nodiscard]] std::uint32_t circle_id(std::uint32_t circle) const { return first_circle_id_ + circle; }
  /// Null if the id stands for something else.
  [[nodiscard]] const dxf::Path* path_of(std::uint32_t id) const;
  [[nodiscard]] const dxf::Circle* circle_of(std::uint32_t id) const;
  [[nodiscard]] std::uint32_t entity_of(std::uint32_t id) const;
  /// What an obstacle's id stands for.
  [[nodiscard]] Hit hit(std::uint32_t id) const;

  /// Whether a fill is so small, like a dot or an arrowhead, that it is no background for text of any colour.
  [[nodiscard]] bool is_small(const dxf::Path& path) const;

 private:
  [[nodiscard]] bool is_small_symbol(std::uint32_t entity) const;
  [[nodiscard]] bool is_leader(std::uint32_t path) const;
  void add_hull(ObstacleList& obstacles, const dxf::Entity& entity) const;
  void add_outline(ObstacleList& obstacles, const dxf::Entity& entity, BlockOutlines& outlines) const;
  void add_circle(ObstacleList& obstacles, std::uint32_t index) const;
  void add_path(ObstacleList& obstacles, std::uint32_t index) const;

  const dxf::Document& document_;
  const dxf::Sheet& sheet_;
  const LayerRules& rules_;
  std::uint32_t first_path_id_;
  std::uint32_t first_circle_id_;
  double usual_height_;
  std::vector<TextBox> boxes_;
  std::vector<bool> font_absent_;            // for each style
  std::vector<std::uint32_t> text_colours_;  // sorted
  BoxIndex text_index_;
  Markers markers_;
  std::vector<Leader> leaders_;
};

}  // namespace elbowroom
