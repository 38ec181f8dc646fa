// Reads a sheet as a drafter would: which texts are one label, and what each label is tied to.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "drawing/anchors.hpp"
#include "drawing/overlaps.hpp"
#include "drawing/scene.hpp"
#include "drawing/surroundings.hpp"

namespace elbowroom {

/// Texts that move as one.
struct Group {
  dxf::Range texts;  // in Reading::members, ascending
  Meaning::Tie tie = Meaning::Tie::none;
  std::uint32_t owner = dxf::none;  // the entity that it is tied to
  std::optional<Anchor> anchor;
  bool may_lead = false;       // the tie to its anchor is sure enough to be drawn
  std::optional<Track> track;  // in the frame of its first text
};

struct Reading {
  std::vector<Group> groups;  // in the order of their first texts
  std::vector<std::uint32_t> members;
  std::vector<std::uint32_t> group_of;  // for each text

  [[nodiscard]] std::span<const std::uint32_t> texts(const Group& group) const { return group.texts.of(members); }
};

[[nodiscard]] Reading read_sheet(const Scene& scene, std::span<const Anchoring> anchorings, const Overlaps& overlaps,
                                 Length reach);

/// The box round some texts, in the frame of the first.
[[nodiscard]] TextBox box_of(const Scene& scene, std::span<const std::uint32_t> texts);

}  // namespace elbowroom
