#include "place/labels/leaders.hpp"

#include <algorithm>

#include "elbowroom/predicates.hpp"

namespace elbowroom::labelling {

bool LeaderRouter::start(std::uint32_t label, std::span<const std::uint32_t> obstacle_parts,
                         std::span<const std::uint32_t> seated_labels, std::span<const Anchor> rivals) {
  player_ = &board_.players[label];
  const Anchor& anchor = *player_->label->anchor;
  const Shape nib(Box{{}, {}}.grown(player_->label->clearance / 2 + 4 * player_->tolerance));
  const Footprint pen(nib);
  constexpr Box everywhere = CollisionSpace::everywhere;
  stoppers_.clear();
  other_leaders_.clear();

  for (const std::uint32_t part : obstacle_parts) {
    const ObstacleTraits& traits = board_.obstacles.traits(part);
    if (traits.stops_leaders)
      pen.block({board_.obstacles.corners(part), -anchor.at, traits.radius}, everywhere, stoppers_);
  }
  for (const std::uint32_t other : seated_labels) {
    const Seat& seat = board_.seats[other];
    const Player& theirs = board_.players[other];
    pen.block(theirs.footprint, theirs.label->home - anchor.at + seat.offset, 0, everywhere, stoppers_);
    if (seat.leader) other_leaders_.push_back(*seat.leader);
  }
  if (stoppers_.deepest({}, anchor.radius)) return false;

  // A leader through another symbol would seem to start there. Where two symbols overlap there is no helping it.
  for (const Anchor& rival : rivals) {
    const Point at = rival.at - player_->anchor;
    const double radius = std::min(rival.radius, length(at) / 2);
    if (length(at) > radius + 2 * player_->label->clearance) pen.block({{&at, 1}, {}, radius}, everywhere, stoppers_);
  }
  return true;
}

std::optional<Segment> LeaderRouter::route(Point offset) {
  const Label& own = *player_->label;
  const Point run = nearest_on(own.shape, player_->anchor - offset) + offset - player_->anchor;
  const double stand_off = own.clearance / 2 + 4 * player_->tolerance;
  const Track track{{}, unit(run), {own.anchor->radius, length(run) - stand_off}};
  if (track.stretch.to - track.stretch.from <= stand_off) return std::nullopt;

  if (!stoppers_.is_free(track, 0)) return std::nullopt;

  const Segment leader{own.anchor->at + track.at(track.stretch.from), own.anchor->at + track.at(track.stretch.to)};
  // Two leaders may fan out from one bare point.
  const auto crosses = [&](const Segment& other) { return other.from != leader.from && intersects(other, leader); };
  if (std::any_of(other_leaders_.begin(), other_leaders_.end(), crosses)) return std::nullopt;
  return leader;
}

}  // namespace elbowroom::labelling
