#include "place/labels/scout.hpp"

#include <algorithm>
#include <cmath>

namespace elbowroom::labelling {
namespace {

using Verdict = Rim::Verdict;

/// A step away from the anchor is this much worse than a step round it.
constexpr double straying_weight = 2;
/// Rings between the least and the widest gap, for the annealer.
constexpr int beside_rings = 4;
constexpr std::size_t many_rivals = 32;

Rim::Limits limits_of(const Player& player, double radius) {
  return {.radius = radius, .tolerance = player.tolerance, .rounding = player.tolerance};
}

Seat seat_at(Point offset, std::optional<Segment> leader = {}) { return {Seat::State::placed, offset, leader}; }

}  // namespace

double Scout::cost(std::uint32_t label, Point offset) const {
  const Player& player = board_.players[label];
  const double stray = player.label->anchor ? player.outline.gap_to(player.anchor - offset) - player.usual_gap : 0;
  return length(offset) + straying_weight * std::max(stray, 0.0);
}

void Scout::start(std::uint32_t label, const Box& window) {
  label_ = label;
  player_ = &board_.players[label];
  window_ = window;
  longest_move_ = player_->label->longest_move;
  space_.clear();
}

void Scout::gather(std::uint32_t label, Range range, Company company, const Box& window) {
  start(label, window.empty() ? board_.players[label].window(range) : window);
  const Label& own = *player_->label;
  const Box sweep = player_->sweep(window_);

  board_.obstacles.find(sweep, parts_);
  for (const std::uint32_t part : parts_) block_part(part);

  board_.find_seated(label, sweep, others_);
  if (company == Company::fixed_only) {
    std::erase_if(others_, [&](std::uint32_t other) { return board_.seats[other].state != Seat::State::fixed; });
  }
  for (const std::uint32_t other : others_) block_seat(other);
  // Shadows come last, since they are endless and would spoil the bounds of the others.
  for (const std::uint32_t part : parts_) {
    if (range == Range::beside && board_.obstacles.traits(part).wall) block_behind_wall(board_.obstacles.corners(part));
  }

  const bool on_ring = own.anchor && own.rails.empty();
  board_.find_rivals(label, sweep.grown(on_ring && range == Range::beside ? 2 * player_->widest_gap : 0), rivals_);
  for (const Anchor& rival : rivals_) player_->core_outline.block(rival.at, rival.radius + own.clearance, space_);
  if (on_ring) {
    player_->footprint.block({{&player_->anchor, 1}, {}, player_->least_gap}, window_, space_);
    block_outside(player_->outline.within(player_->anchor,
                                          range == Range::beside ? player_->widest_gap : player_->widest_led_gap));
  }
  work_ += 8 + 2 * space_.size();
}

void Scout::block_part(std::uint32_t part) {
  const ObstacleTraits& traits = board_.obstacles.traits(part);
  const double margin = traits.radius + (traits.stops_leaders ? player_->spacing : player_->label->clearance);
  player_->footprint.block({board_.obstacles.corners(part), -player_->label->home, margin}, window_, space_);
}

void Scout::block_seat(std::uint32_t other) {
  const Seat& seat = board_.seats[other];
  board_.block(label_, other, seat.offset, window_, space_);
  if (!seat.leader) return;
  const Point ends[] = {seat.leader->from, seat.leader->to};
  const double margin = player_->label->clearance + 4 * player_->tolerance;
  player_->footprint.block({ends, -player_->label->home, margin}, window_, space_);
}

/// Blocks the wall's shadow: where the label's centre is out of sight of its anchor or, if it has none, of its home.
void Scout::block_behind_wall(std::span<const Point> corners) {
  const Label& own = *player_->label;
  const Point centre = player_->outline.centre();
  const Point eye = own.anchor ? own.anchor->at : own.home + centre;
  const Point eye_offset = eye - own.home - centre;
  // A wall that passes through the symbol has the anchor on both its sides.
  const double ignored_within = (own.anchor ? own.anchor->radius : 0) + 4 * player_->tolerance;
  const std::size_t edges = corners.size() > 2 ? corners.size() : corners.size() - 1;
  for (std::size_t edge = 0; edge < edges; ++edge) {
    Point right = corners[edge] - eye;
    Point left = corners[(edge + 1) % corners.size()] - eye;
    if (cross(right, left) < 0) std::swap(right, left);
    if (cross(right, left) == 0 || length(closest_point({right, left}, {})) <= ignored_within) continue;
    // Neighbouring shadows must overlap, or the ray between them would count as an exact fit.
    const auto left_of = [&](Point step, Point through) {
      const Point normal = perpendicular(unit(step));
      return Slab::beyond(normal, dot(normal, through + eye_offset) - 4 * player_->tolerance);
    };
    const Slab shadow[] = {left_of(right, {}), left_of(-left, {}), left_of(right - left, left)};
    space_.add(shadow);
  }
}

void Scout::block_outside(const std::array<Slab, 4>& octagon) {
  for (const Slab& slab : octagon) {
    for (const Slab& outside : {Slab::beyond(slab.normal, slab.high), Slab::beyond(-slab.normal, -slab.low)}) {
      space_.add({&outside, 1});
    }
  }
}

/// How far a rival must be from a label that is `own_gap` from its anchor. A tie would leave the reader in doubt.
double Scout::rival_gap(const Anchor& rival, double own_gap) const {
  const Label& own = *player_->label;
  return own_gap + std::min(std::min(own.near, own.reach) / 60, distance(rival.at, player_->anchor) / 2);
}

bool Scout::swallowed(Point offset) const {
  return board_.obstacles.swallows(player_->label->shape, player_->label->home + offset);
}

double Scout::search_radius() const {
  const Label& own = *player_->label;
  return std::min(longest_move_, own.anchor || !own.rails.empty() ? 1.5 * magnitude(window_) : own.reach);
}

void Scout::add_free_parts(const Track& track, const CollisionSpace* more) {
  Track allowed = track;
  if (longest_move_ < infinity) {
    const double aside = cross(track.heading, track.origin);
    if (std::abs(aside) > longest_move_) return;
    const double foot = -dot(track.heading, track.origin);
    const double half = std::sqrt(longest_move_ * longest_move_ - aside * aside);
    allowed.stretch = {std::max(track.stretch.from, foot - half), std::min(track.stretch.to, foot + half)};
    if (allowed.stretch.from > allowed.stretch.to) return;
  }
  cuts_.clear();
  work_ += 2 + space_.size() / CollisionSpace::group_size;
  if (more != nullptr && !more->cut_unless_covered(allowed, player_->tolerance, cuts_)) return;
  if (!space_.cut_unless_covered(allowed, player_->tolerance, cuts_)) return;
  const auto before = static_cast<std::ptrdiff_t>(free_.size());
  add_gaps(allowed, cuts_, free_);
  const auto in_an_area = [&](const Track& gap) { return swallowed(gap.middle()); };
  free_.erase(std::remove_if(free_.begin() + before, free_.end(), in_an_area), free_.end());
}

bool Scout::is_blocked(const Track& track) {
  const std::size_t before = free_.size();
  add_free_parts(track);
  const bool blocked = free_.size() == before;
  free_.resize(before);
  return blocked;
}

void Scout::add_free_ring(double gap) {
  sides_.clear();
  player_->outline.add_ring(player_->anchor, gap, sides_);
  for (const Track& side : sides_) {
    const auto gap_at = [&](double t) { return player_->core_outline.gap_to(player_->anchor - side.at(t)); };
    const double own_gap = std::max(gap_at(side.stretch.from), gap_at(side.stretch.to));
    if (gap > player_->least_gap && own_gap > player_->widest_gap) continue;
    if (length(side.at(side.nearest())) > longest_move_) continue;
    // Most sides in a crowd have no room anyway, which is quicker to see than where the rivals forbid.
    if (rivals_.size() > many_rivals && is_blocked(side)) continue;
    rival_space_.clear();
    for (const Anchor& rival : rivals_) player_->core_outline.block(rival.at, rival_gap(rival, own_gap), rival_space_);
    add_free_parts(side, rivals_.empty() ? nullptr : &rival_space_);
  }
}

void Scout::add_free_rails() {
  const Point home = player_->label->home;
  for (const Segment& rail : player_->label->rails) add_free_parts(Track::along({rail.from - home, rail.to - home}));
}

std::optional<Seat> Scout::nearest_beside(Point target, double radius) {
  const auto judge = [this](Point offset, std::vector<Slab>& blocker) {
    if (swallowed(offset)) return Verdict::swallowed;
    const Label& own = *player_->label;
    if (!own.anchor) return Verdict::good;
    // The limits on gaps are curved, and are drawn as tangents where the search runs into them. Asking for a little
    // more than is needed keeps it from creeping along them.
    const Outline& outline = player_->core_outline;
    const double little = player_->widest_gap / 512;
    const Point to_anchor = outline.step_to(player_->anchor - offset);
    double own_gap = length(to_anchor);
    // An anchor may nestle beside a short row, inside the outline. Then the gap that a reader sees is that to the ink.
    if (own_gap < player_->least_gap && own.shape.size() > 1) {
      own_gap = distance(nearest_on(player_->core(), player_->anchor - offset), player_->anchor - offset);
      if (own_gap > player_->widest_gap) {
        const auto inside = outline.within(player_->anchor, player_->least_gap + little);
        blocker.assign(inside.begin(), inside.end());
        return Verdict::blocked;
      }
    }
    if (own_gap > player_->widest_gap + 4 * player_->tolerance) {
      const Slab near_enough = outline.within(player_->anchor, player_->widest_gap - 8 * little, -unit(to_anchor));
      blocker.assign(1, Slab::beyond(near_enough.normal, near_enough.high));
      return Verdict::blocked;
    }
    for (const Anchor& rival : rivals_) {
      const double needed = rival_gap(rival, own_gap);
      const Point to_rival = outline.step_to(rival.at - offset);
      if (length(to_rival) >= needed - 4 * player_->tolerance) continue;
      // The gap that is needed shrinks towards the label's own anchor.
      const Point away = -unit(to_anchor);
      const double needed_at_home = needed + little - dot(away, offset);
      blocker.clear();
      const auto add_side = [&](Point outwards, double touching) {
        const Point slope = away - outwards;
        if (const double steepness = length(slope); steepness > 1e-6)
          blocker.push_back(Slab::beyond(slope / steepness, -(touching + needed_at_home) / steepness));
      };
      for (const Slab& slab : outline.within(rival.at, 0)) {
        add_side(slab.normal, slab.high);
        add_side(-slab.normal, -slab.low);
      }
      const Slab facing = outline.within(rival.at, 0, -unit(to_rival));
      add_side(facing.normal, facing.high);
      return Verdict::blocked;
    }
    return Verdict::good;
  };
  const std::optional<Point> offset = rim_.nearest(space_, target, limits_of(*player_, radius), judge);
  return offset ? std::optional(seat_at(*offset)) : std::nullopt;
}

std::optional<Seat> Scout::beside(std::uint32_t label, Company company, double most_cost) {
  gather(label, Range::beside, company);
  longest_move_ = std::min(longest_move_, most_cost);
  const Label& own = *player_->label;
  std::optional<Point> best;
  double best_cost = most_cost;
  const auto consider = [&](Point offset) {
    if (const double price = cost(label, offset); price < best_cost) {
      best = offset;
      best_cost = price;
      longest_move_ = std::min(longest_move_, price);
    }
  };

  free_.clear();
  add_free_rails();
  if (own.rails.empty()) {
    if (const auto nearest = nearest_beside({}, search_radius())) consider(nearest->offset);
    // The nearest place may stray from the anchor, where another side of it has room close by.
    if (own.anchor && !(best && best_cost <= length(*best) + 4 * player_->tolerance)) {
      add_free_ring(player_->usual_gap);
      if (free_.empty() && player_->least_gap < player_->usual_gap) add_free_ring(player_->least_gap);
    }
  }
  for (const Track& track : free_) consider(track.at(track.nearest()));
  return best ? std::optional(seat_at(*best)) : std::nullopt;
}

std::optional<Seat> Scout::beside_towards(std::uint32_t label, Point heading) {
  gather(label, Range::beside, Company::all);
  // Being out of the way is no reason to stand at the very limit, where a reader begins to doubt.
  block_outside(player_->outline.within(player_->anchor, std::max(player_->least_gap, 0.9 * player_->widest_gap)));
  const double size = std::max(window_.width(), window_.height());
  const std::optional<Seat> found = nearest_beside(window_.centre() + heading * size, 2 * size);
  return found && length(found->offset) <= search_radius() ? found : std::nullopt;
}

std::optional<Seat> Scout::with_leader(std::uint32_t label, Company company, bool thorough) {
  if (!board_.players[label].may_lead) return std::nullopt;
  gather(label, Range::leader, company);
  if (!leaders_.start(label, parts_, others_, rivals_)) return std::nullopt;

  // A leader should be long enough to be seen and otherwise short, and not be taken for a level or upright line.
  const Label& own = *player_->label;
  const double shortest = std::max(
      player_->least_gap, std::min(own.anchor->radius + (own.near > 0 ? own.near / 2 : player_->outline.height()),
                                   player_->widest_led_gap / 2));
  double step = std::min(shortest / 3, player_->outline.height());
  std::optional<Seat> best;
  double best_cost = infinity;
  const auto consider = [&](Point offset, double gap) {
    const double least_cost = gap + length(offset) / 8;
    if (least_cost >= best_cost) return;
    work_ += 4 + (others_.size() + rivals_.size()) / CollisionSpace::group_size;
    const std::optional<Segment> leader = leaders_.route(offset);
    if (!leader) return;
    const Point run = leader->to - leader->from;
    const double slant =
        std::min(std::abs(dot(run, player_->outline.axis())), std::abs(cross(run, player_->outline.axis())));
    const double price = least_cost + std::max(length(run) - gap, 0.0) + (slant < length(run) / 4 ? 2 * step : 0);
    if (price >= best_cost) return;
    best = seat_at(offset, leader);
    best_cost = price;
  };
  // Rings lie further apart as they widen, so that a generous reach costs little.
  for (double gap = shortest; gap < best_cost; gap = std::min(gap + step, player_->widest_led_gap)) {
    step = std::max(step, gap / 8);
    sides_.clear();
    free_.clear();
    player_->outline.add_ring(player_->anchor, gap, sides_);
    for (const Track& side : sides_) {
      if (gap + length(side.at(side.nearest())) / 8 < best_cost) add_free_parts(side);
    }
    for (const Track& track : free_) {
      const auto [from, to] = track.stretch;
      const int parts = static_cast<int>(std::min(std::ceil((to - from) / (2 * step)), 8.0));
      for (int part = 0; part <= parts; ++part) consider(track.at(from + (to - from) * part / std::max(parts, 1)), gap);
    }
    if (gap >= player_->widest_led_gap) break;
  }
  // There may be a pocket between two rings.
  return best || !thorough ? best : nearest_with_leader({}, search_radius());
}

std::optional<Seat> Scout::nearest_with_leader(Point target, double radius) {
  const auto judge = [&](Point offset, std::vector<Slab>& /*blocker*/) {
    return swallowed(offset) ? Verdict::swallowed : leaders_.route(offset) ? Verdict::good : Verdict::bad;
  };
  const std::optional<Point> offset = rim_.nearest(space_, target, limits_of(*player_, radius), judge);
  return offset ? std::optional(seat_at(*offset, leaders_.route(*offset))) : std::nullopt;
}

std::vector<Track> Scout::tracks(std::uint32_t label) {
  gather(label, Range::beside, Company::fixed_only);
  const Label& own = *player_->label;
  free_.clear();
  add_free_rails();
  if (own.rails.empty() && own.anchor) {
    const double room = player_->widest_ring - player_->least_gap;
    for (int ring = 0; ring < (room > 0 ? beside_rings : 1); ++ring) {
      add_free_ring(player_->least_gap + room * ring * ring / ((beside_rings - 1) * (beside_rings - 1)));
    }
  } else if (own.rails.empty()) {
    for (int eighth = 0; eighth < 4; ++eighth) {
      const Point heading = Transform::rotate(45 * eighth).of_step(player_->outline.axis());
      add_free_parts({{}, heading, {-search_radius(), search_radius()}});
    }
  }
  const auto add_spot = [&](Point offset) { free_.push_back({offset, {1, 0}, {0, 0}}); };
  if (free_.empty() && own.rails.empty()) {
    if (const auto pocket = nearest_beside({}, search_radius())) add_spot(pocket->offset);
  }
  if (player_->may_stay) add_spot({});
  return free_;
}

std::optional<Seat> Scout::step_aside(std::uint32_t label, double longest_step) {
  const Seat& seat = board_.seats[label];
  const Box window = Box{seat.offset, seat.offset}.grown(longest_step);
  gather(label, seat.leader ? Range::leader : Range::beside, Company::all, seat.leader ? Box{} : window);
  if (seat.leader && !leaders_.start(label, parts_, others_, rivals_)) return std::nullopt;
  const std::optional<Seat> found =
      seat.leader ? nearest_with_leader(seat.offset, longest_step) : nearest_beside(seat.offset, longest_step);
  return found && length(found->offset) <= search_radius() ? found : std::nullopt;
}

const std::vector<std::uint32_t>& Scout::clashes_at_home(std::uint32_t label) {
  start(label, {{}, {}});
  board_.find_seated(label, player_->sweep(window_), others_);
  std::erase_if(others_, [&](std::uint32_t other) {
    if (board_.seats[other].state != Seat::State::placed) return !board_.homes_overlap(label, other);
    space_.clear();
    block_seat(other);
    return !space_.deepest({}, 2 * player_->tolerance);
  });
  return others_;
}

}  // namespace elbowroom::labelling
