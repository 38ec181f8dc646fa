#include "place/close_calls.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/exact.hpp"
#include "core/turn.hpp"

namespace elbowroom {
namespace {

/// Each edge of `edges`, at those of `corners` that lie furthest to its right.
void add_sides(std::span<const Point> edges, std::span<const Point> corners, std::vector<Rail>& sides) {
  if (edges.size() == 1) return;
  Point from = edges.back();
  for (const Point to : edges) {
    const auto right_of = [&](Point a, Point b) { return cross_sign(from, to, b, a) < 0; };
    const Point outermost = *std::ranges::min_element(corners, right_of);
    for (const Point corner : corners) {
      if (!right_of(outermost, corner)) sides.push_back({{from, to}, corner});
    }
    from = to;
  }
}

/// How far along a rail, from 0 to 1.
struct Share {
  Exact over;
  Exact under{1};  // positive

  friend bool operator<(const Share& a, const Share& b) { return (a.over * b.under - b.over * a.under).sign() < 0; }
};

struct Interval {
  Share from;
  Share to;
};

/// The open interval of `rail` that lies left of all `sides`. It may stick out at both ends.
std::optional<Interval> inside(const Rail& rail, std::span<const Rail> sides) {
  const ExactPoint start = ExactPoint(rail.segment.from) + ExactPoint(rail.shift);
  const ExactPoint step = ExactPoint(rail.segment.to) - ExactPoint(rail.segment.from);
  Interval interval{{Exact(-1)}, {Exact(2)}};
  for (const auto& [side, shift] : sides) {
    const ExactPoint along = ExactPoint(side.to) - ExactPoint(side.from);
    const Exact depth = cross(along, start - ExactPoint(side.from) - ExactPoint(shift));
    const Exact speed = cross(along, step);
    if (speed.sign() > 0) interval.from = std::max(interval.from, Share{-depth, speed});
    if (speed.sign() < 0) interval.to = std::min(interval.to, Share{depth, -speed});
    if (speed.sign() == 0 && depth.sign() <= 0) return std::nullopt;
  }
  return interval.from < interval.to ? std::optional(interval) : std::nullopt;
}

/// Appends what the `blocked` intervals leave of `track`, whose rail is `size` long.
void add_exact_gaps(const Track& track, double size, std::vector<Interval>& blocked, std::vector<Track>& gaps) {
  const auto share_at = [&](double at) { return size == 0 ? Share{} : Share{Exact(at), Exact(size)}; };
  const auto distance_at = [&](const Share& share) {
    return std::clamp(quotient(share.over * Exact(size), share.under), track.stretch.from, track.stretch.to);
  };
  const Share start = share_at(track.stretch.from);
  const Share end = share_at(track.stretch.to);
  Share clear_from = start;
  const auto add_gap = [&](const Share& clear_to) {
    if (clear_to < clear_from || end < clear_from) return;
    const double from = start < clear_from ? distance_at(clear_from) : track.stretch.from;
    const double to = clear_to < end ? distance_at(clear_to) : track.stretch.to;
    gaps.push_back({track.origin, track.heading, {from, clear_from < clear_to ? std::max(from, to) : from}});
  };
  std::ranges::stable_sort(blocked, [](const Interval& a, const Interval& b) { return a.from < b.from; });
  for (const Interval& interval : blocked) {
    add_gap(interval.from);
    clear_from = std::max(clear_from, interval.to);
  }
  add_gap(end);
}

}  // namespace

void find_sides(const Blockers::Source& source, std::vector<Rail>& sides) {
  const std::vector<Point> turned = to_points(source.piece, [](Point corner) { return -corner; });
  sides.clear();
  add_sides(source.obstacle, turned, sides);
  add_sides(turned, source.obstacle, sides);
}

std::span<const Track> GapFinder::gaps(const Track& track, const Rail& rail, const CollisionSpace& space,
                                       std::span<const std::uint32_t> numbers) {
  cuts_.clear();
  gaps_.clear();
  if (!space.cut_unless_covered(track, blockers_.tolerance(), cuts_)) return {};
  if (!blockers_.exact()) {
    add_gaps(track, cuts_, gaps_);
    return gaps_;
  }

  // Only what is sunk is surely blocked. In the rest, all blockers that come near are asked again.
  for (Cut& cut : cuts_) cut.touching = cut.sunk;
  add_gaps(track, cuts_, gaps_);
  std::vector<Rail> sides;
  for (const Track& doubtful : std::exchange(gaps_, {})) {
    cuts_.clear();
    space.cut(doubtful, -blockers_.tolerance(), cuts_);
    std::vector<Interval> blocked;
    for (const Cut& cut : cuts_) {
      const Blockers::Source& source = blockers_.source(numbers.empty() ? cut.blocker : numbers[cut.blocker]);
      if (source.margin > 0) continue;
      find_sides(source, sides);
      if (std::optional<Interval> interval = inside(rail, sides)) blocked.push_back(std::move(*interval));
    }
    add_exact_gaps(doubtful, distance(rail.segment.from, rail.segment.to), blocked, gaps_);
  }
  return gaps_;
}

}  // namespace elbowroom
