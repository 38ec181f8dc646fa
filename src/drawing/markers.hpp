// The points, small circles and small blocks that labels can belong to.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "drawing/layer_rules.hpp"
#include "drawing/text_box.hpp"
#include "dxf/sheet.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/labels.hpp"

namespace elbowroom {

/// The radius, in text heights, of the largest symbol that a text is taken to name as a point.
inline constexpr double largest_marker = 4;

/// No search for neighbours looks at more than this many, so that a pile on one spot takes linear time.
inline constexpr std::size_t most_neighbours = 256;

struct Marker {
  Anchor anchor;
  std::uint32_t entity = 0;
  std::uint32_t layer = 0;
  std::uint32_t place = 0;  // in Markers::places
  bool point = false;       // it is a POINT
};

/// The disc round all that an entity draws, about its insertion point if that lies among the ink. None if it draws no
/// linework.
[[nodiscard]] std::optional<Anchor> symbol_of(const dxf::Sheet& sheet, const dxf::Entity& entity);

/// Whether a circle is the text's bubble: it is centred on the text, or the middle of the text is well inside it.
/// A text that is too long for its bubble is still its content.
[[nodiscard]] bool is_bubble(const Anchor& circle, const TextBox& box);

class Markers {
 public:
  Markers() = default;
  /// Takes symbols up to a radius of `largest`. Those within `tolerance` of each other share a place.
  Markers(const dxf::Sheet& sheet, const LayerRules& rules, double largest, double tolerance);

  /// In the order of their entities.
  [[nodiscard]] std::span<const Marker> all() const { return markers_; }
  [[nodiscard]] const Marker& operator[](std::uint32_t index) const { return markers_[index]; }
  /// One anchor for each set of markers that coincide.
  [[nodiscard]] std::span<const Anchor> places() const { return places_; }
  /// `dxf::none` if the entity is no marker.
  [[nodiscard]] std::uint32_t of_entity(std::uint32_t entity) const {
    const std::uint32_t last = last_[entity];
    return last != dxf::none && markers_[last].entity == entity ? last : dxf::none;
  }
  /// The last marker that does not come after the entity, or `dxf::none`.
  [[nodiscard]] std::uint32_t last_up_to(std::uint32_t entity) const { return last_[entity]; }
  /// Replaces `found` by the markers whose centres lie in `window`.
  void query(const Box& window, std::vector<std::uint32_t>& found) const {
    centres_.query(window, found, most_neighbours);
  }

 private:
  void share_places(double tolerance);

  std::vector<Marker> markers_;
  std::vector<Anchor> places_;
  std::vector<std::uint32_t> last_;  // for each entity
  BoxIndex centres_;
};

}  // namespace elbowroom
