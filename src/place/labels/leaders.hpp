// Whether a leader can run from an anchor to its label.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "place/labels/board.hpp"

namespace elbowroom::labelling {

class LeaderRouter {
 public:
  explicit LeaderRouter(const Board& board) : board_(board) {}

  /// Takes note of what is round a label's anchor. False if text covers it, so that no leader could leave.
  [[nodiscard]] bool start(std::uint32_t label, std::span<const std::uint32_t> obstacle_parts,
                           std::span<const std::uint32_t> seated_labels, std::span<const Anchor> rivals);

  /// The straight line from the anchor's symbol to the nearest point of the label at `offset`, if it passes clear of
  /// all text, leaders and other anchors.
  [[nodiscard]] std::optional<Segment> route(Point offset);

 private:
  const Board& board_;
  const Player* player_ = nullptr;
  CollisionSpace stoppers_;  // for the tip of a pen, measured from the anchor
  std::vector<Segment> other_leaders_;
};

}  // namespace elbowroom::labelling
