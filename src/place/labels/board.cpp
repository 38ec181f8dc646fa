#include "place/labels/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/convex.hpp"
#include "core/disjoint_sets.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/predicates.hpp"

namespace elbowroom::labelling {
namespace {

/// A label that can reach more than so many others is in a crowd.
constexpr std::size_t most_rivals = 250;

bool is_length(double value) { return value >= 0 && value < infinity; }
bool is_finite(Point p) { return std::isfinite(p.x) && std::isfinite(p.y); }
bool is_sound(const Anchor& anchor) { return is_finite(anchor.at) && is_length(anchor.radius); }

void validate(const Label& label, std::size_t index) {
  const auto require = [&](bool holds, std::string_view fault) {
    if (!holds) throw Error(fmt::format("label {}: {}", index, fault));
  };
  require(label.shape.size() > 0, "its shape is empty");
  require(is_finite(label.home), "its home is not finite");
  require(is_sound(label.anchor.value_or(Anchor{})), "its anchor is not finite, or has a negative radius");
  for (const Segment& rail : label.rails) require(is_finite(rail.from) && is_finite(rail.to), "a rail is not finite");
  for (const double value : {label.clearance, label.spacing, label.near, label.reach}) {
    require(is_length(value), "its clearance, spacing, near or reach is negative or not finite");
  }
  require(label.longest_move >= 0, "its longest move is negative");
  require(!std::isnan(label.priority), "its priority is not a number");
}

Player prepare(const Label& label, const ObstacleIndex& obstacles) {
  Player player{&label, Footprint(label.shape), Outline(label.shape)};
  player.core_outline = Outline(player.core());
  const Anchor centre = label.anchor.value_or(Anchor{label.home});
  Box places = bounds(Segment{label.home, centre.at}).grown(centre.radius + label.reach);
  for (const Segment& rail : label.rails) places.add(bounds(rail));
  player.tolerance = rounding_at(magnitude(places) + magnitude(player.footprint.bounds()));
  player.spacing = std::max(label.clearance, label.spacing) + 4 * player.tolerance;
  if (label.anchor) {
    const double radius = label.anchor->radius;
    const double near = std::min(label.near, label.reach);
    player.anchor = label.anchor->at - label.home;
    // The hair lets four labels touch one point, for all that their spacing keeps them a hair apart.
    player.least_gap = std::max(radius + std::min(label.clearance, near), 6 * player.tolerance);
    player.widest_gap = std::max(player.least_gap, radius + near);
    player.widest_ring = std::max(player.least_gap, 0.8 * player.widest_gap);
    player.usual_gap = std::clamp(player.outline.gap_to(player.anchor), player.least_gap, player.widest_ring);
    player.widest_led_gap = (radius + label.reach) / Outline::corner_factor;
    player.may_lead = label.leader && label.rails.empty() && player.widest_led_gap > player.least_gap;
  }
  player.may_stay = label.existing && !obstacles.overlaps(player.core(), label.home);
  return player;
}

/// Joins all boxes that meet and, in a crowd, some that nearly do. Returns those that are in a crowd.
std::vector<std::uint32_t> join_neighbours(std::span<const Box> boxes, const BoxIndex& index, DisjointSets& sets) {
  std::vector<std::uint32_t> crowd;
  std::vector<std::uint32_t> found;
  std::vector<bool> served(boxes.size());
  for (const std::uint32_t own : index.spatial_order()) {
    if (!served[own]) index.query(boxes[own], found, most_rivals + 1);
    if (!served[own] && found.size() <= most_rivals) {
      for (const std::uint32_t other : found) sets.join(own, other);
      continue;
    }
    crowd.push_back(own);
    if (served[own]) continue;
    // A search for each would take quadratic time. One wider search serves all the boxes that lie within it.
    const Box wider = boxes[own].grown(std::max(boxes[own].width(), boxes[own].height()) / 4);
    index.query(wider, found);
    for (const std::uint32_t other : found) {
      sets.join(own, other);
      if (wider.contains(boxes[other])) served[other] = true;
    }
  }
  return crowd;
}

}  // namespace

Box Player::window(Range range) const {
  Box box;
  if (!label->rails.empty()) {
    for (const Segment& rail : label->rails) box.add(bounds(rail).shifted(-label->home));
  } else if (label->anchor) {
    box = outline.ring_bounds(anchor, std::max(widest_gap, range == Range::leader && may_lead ? widest_led_gap : 0));
  } else {
    box = Box{{}, {}}.grown(std::min(label->reach, label->longest_move));
  }
  return box.grown(tolerance);
}

Box Player::sweep(const Box& window) const {
  const Box& own = footprint.bounds();
  return Box{window.min + own.min, window.max + own.max}.shifted(label->home).grown(1.5 * spacing);
}

Box Player::territory(Range range) const {
  Box offsets = window(range);
  offsets.add(Point{});
  return sweep(offsets);
}

Board::Board(std::span<const Label> labels, const Obstacles& all_obstacles, const LabelOptions& job_options)
    : obstacles(all_obstacles.index()),
      options(job_options),
      players(labels.size()),
      seats(labels.size()),
      prospects(labels.size()) {
  if (options.effort < 1 || options.effort > 9) throw Error("the effort must be from 1 to 9");
  for (const Anchor& anchor : options.other_anchors) {
    if (!is_sound(anchor)) throw Error("an anchor is not finite, or has a negative radius");
    anchors_.push_back(anchor);
  }
  for (std::size_t index = 0; index < labels.size(); ++index) {
    validate(labels[index], index);
    if (labels[index].anchor) anchors_.push_back(*labels[index].anchor);
  }
  parallel_for(labels.size(), 512, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) players[index] = prepare(labels[index], obstacles);
  });

  if (options.cover_anchors) std::erase_if(anchors_, [](const Anchor& anchor) { return anchor.radius == 0; });
  // Of those at one place, the widest is kept.
  std::sort(anchors_.begin(), anchors_.end(),
            [](const Anchor& a, const Anchor& b) { return a.at == b.at ? a.radius > b.radius : a.at < b.at; });
  const auto same_place = [](const Anchor& a, const Anchor& b) { return a.at == b.at; };
  anchors_.erase(std::unique(anchors_.begin(), anchors_.end(), same_place), anchors_.end());
  std::vector<Box> boxes;
  boxes.reserve(anchors_.size());
  for (const Anchor& anchor : anchors_) boxes.push_back(Box{anchor.at, anchor.at}.grown(anchor.radius));
  anchor_index_ = BoxIndex(boxes);
}

std::vector<std::vector<std::uint32_t>> Board::cluster(Range range) {
  std::vector<Box> territories(players.size());
  for (std::size_t label = 0; label < players.size(); ++label) {
    const Player& player = players[label];
    territories[label] = seats[label].state == Seat::State::fixed ? player.sweep({{}, {}}) : player.territory(range);
  }
  territories_ = BoxIndex(territories);

  DisjointSets sets(players.size());
  const std::vector<std::uint32_t> crowd = join_neighbours(territories, territories_, sets);
  if (range == Range::beside) mark_swamped(crowd, territories);

  // In spatial order, one label's obstacles are still in the cache for the next.
  std::vector<std::vector<std::uint32_t>> clusters;
  std::vector<std::size_t> cluster_of(players.size(), players.size());
  for (const std::uint32_t label : territories_.spatial_order()) {
    std::size_t& index = cluster_of[sets.find(label)];
    if (index == players.size()) {
      index = clusters.size();
      clusters.emplace_back();
    }
    clusters[index].push_back(label);
  }
  const auto goes_first = [&](std::uint32_t a, std::uint32_t b) {
    return players[a].label->priority > players[b].label->priority;
  };
  for (auto& members : clusters) {
    if (!std::is_sorted(members.begin(), members.end(), goes_first))
      std::stable_sort(members.begin(), members.end(), goes_first);
  }
  return clusters;
}

void Board::mark_swamped(std::span<const std::uint32_t> crowd, std::span<const Box> territories) {
  if (crowd.empty()) return;
  std::vector<std::pair<double, std::uint64_t>> standings(players.size());
  for (std::uint32_t label = 0; label < players.size(); ++label)
    standings[label] = {players[label].label->priority, Random(label).bits()};
  std::vector<std::uint32_t> found;
  for (const std::uint32_t label : crowd) {
    const auto goes_before = [&](std::uint32_t other) { return standings[other] > standings[label]; };
    // For most of a pile, a sample of its neighbours settles it.
    for (std::size_t sample = 2 * most_rivals; prospects[label] != Prospect::swamped; sample *= 2) {
      territories_.query(territories[label], found, sample);
      if (std::cmp_greater(std::ranges::count_if(found, goes_before), most_rivals))
        prospects[label] = Prospect::swamped;
      if (found.size() < sample) break;
    }
  }
}

void Board::find_neighbours(std::uint32_t label, const Box& box, std::vector<std::uint32_t>& found) const {
  territories_.query(box, found);
  std::erase(found, label);
}

void Board::find_seated(std::uint32_t label, const Box& box, std::vector<std::uint32_t>& found) const {
  territories_.query(box, found);
  std::erase_if(found, [&](std::uint32_t other) {
    const Seat& seat = seats[other];
    if (other == label || seat.state == Seat::State::absent) return true;
    return !players[other].sweep({seat.offset, seat.offset}).intersects(box) &&
           !(seat.leader && bounds(*seat.leader).intersects(box));
  });
}

void Board::find_rivals(std::uint32_t label, const Box& box, std::vector<Anchor>& found) const {
  thread_local std::vector<std::uint32_t> indices;
  const Label& own = *players[label].label;
  // No reader could tell apart two anchors that are a tenth of a text height from each other.
  const double coincident = own.near / 30 + players[label].tolerance;
  anchor_index_.query(box, indices);
  found.clear();
  for (const std::uint32_t index : indices) {
    const Anchor& anchor = anchors_[index];
    const bool is_own = own.anchor && Box{anchor.at, anchor.at}.grown(2 * coincident).contains(own.anchor->at) &&
                        distance(anchor.at, own.anchor->at) <= coincident;
    if (!is_own) found.push_back({anchor.at - own.home, anchor.radius});
  }
}

void Board::block(std::uint32_t label, std::uint32_t other, Point offset, const Box& window,
                  CollisionSpace& space) const {
  const Player& player = players[label];
  const Player& theirs = players[other];
  const Point shift = theirs.label->home - player.label->home + offset;
  player.footprint.block(theirs.footprint, shift, std::max(player.spacing, theirs.spacing), window, space);
}

bool Board::homes_overlap(std::uint32_t a, std::uint32_t b) const {
  thread_local std::vector<Point> shifted;
  if (b < a) std::swap(a, b);  // so that both ways of asking round alike
  const Shape& first = players[a].core();
  const Shape& second = players[b].core();
  const Point shift = players[b].label->home - players[a].label->home;
  for (std::size_t j = 0; j < second.size(); ++j) {
    shifted.clear();
    for (const Point corner : second.piece(j)) shifted.push_back(corner + shift);
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (convex_overlap(first.piece(i), shifted)) return true;
    }
  }
  return false;
}

}  // namespace elbowroom::labelling
