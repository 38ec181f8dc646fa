#include "place/rim_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <tuple>
#include <utility>

#include "core/checkpoint.hpp"

namespace elbowroom {
namespace {

/// How many things a cell may hold. It grows, since no quartering parts sides that lie on each other.
std::size_t room_at(int depth) { return std::size_t{48} << std::min(depth / 2, 24); }

/// With more than so many things in a cell, it is worth asking whether they lie on each other.
constexpr std::size_t pile_size = 128;
/// Of the blockers that might hide another, and of its sides.
constexpr std::size_t most_compared = 8;
/// The nearest position in a cell mostly hangs on fewer blockers than this.
constexpr std::size_t few_blockers = 96;

/// Whether every point of `cell` is deeper beyond `outer` than beyond `inner`, by `lead` at least.
bool leads(const Slab& outer, const Slab& inner, const Box& cell, double lead) {
  const Point slope = outer.normal - inner.normal;
  const Point worst{slope.x < 0 ? cell.max.x : cell.min.x, slope.y < 0 ? cell.max.y : cell.min.y};
  return dot(slope, worst) + (inner.low - outer.low) >= lead;
}

bool are_alike(const Blockers::Source& a, const Blockers::Source& b) {
  return a.margin == b.margin && a.piece.data() == b.piece.data() && std::ranges::equal(a.obstacle, b.obstacle);
}

double distance_to(const Box& cell) {
  return length({std::clamp(0.0, cell.min.x, cell.max.x), std::clamp(0.0, cell.min.y, cell.max.y)});
}

std::array<Box, 4> quarters_of(const Box& cell) {
  const Point middle = cell.centre();
  std::array<Box, 4> quarters;
  for (std::size_t i = 0; i < 4; ++i) {
    // The first quarter is the nearest to the origin, and the last the furthest.
    const bool right = (i % 2 == 0) == (middle.x < 0);
    const bool top = (i / 2 == 0) == (middle.y < 0);
    quarters[i] = bounds(Segment{middle, {right ? cell.max.x : cell.min.x, top ? cell.max.y : cell.min.y}});
  }
  return quarters;
}

/// Keeps the part of `track` beyond a side. Where the two cross too vaguely to say, it keeps too much.
void clip(Track& track, const Slab& side, double rounding) {
  const double speed = dot(side.normal, track.heading);
  const double way = side.low - dot(side.normal, track.origin) - (std::abs(speed) < 0.1 ? rounding : 0);
  if (speed > 0) track.stretch.from = std::max(track.stretch.from, way / speed);
  if (speed < 0) track.stretch.to = std::min(track.stretch.to, way / speed);
  if (speed == 0 && way > 0) track.stretch = {infinity, -infinity};
}

void clip(Track& track, const Box& cell, double rounding) {
  for (const Slab& side :
       {Slab{{1, 0}, cell.min.x}, Slab{{0, 1}, cell.min.y}, Slab{{-1, 0}, -cell.max.x}, Slab{{0, -1}, -cell.max.y}}) {
    clip(track, side, rounding);
  }
}

}  // namespace

bool RimSearch::Crowd::admit(std::uint32_t blocker, std::span<const Slab> own, const Box& cell, double tolerance) {
  const Point middle = cell.centre();
  const Point half = cell.max - middle;
  // No branch hangs on a side, since none could be predicted.
  std::size_t end = sides.size();
  sides.resize(end + own.size());
  double least = infinity;
  for (const Slab& side : own) {
    const double depth = dot(side.normal, middle) - side.low;
    const double spread = std::abs(side.normal.x) * half.x + std::abs(side.normal.y) * half.y;
    least = std::min(least, depth + spread);
    sides[end] = side;
    end += depth - spread <= tolerance ? 1 : 0;
  }
  sides.resize(least < 0 ? starts.back() : end);
  if (sides.size() == starts.back()) return least < 0;
  blockers.push_back(blocker);
  starts.push_back(static_cast<std::uint32_t>(sides.size()));
  return true;
}

bool RimSearch::worth_a_look(const Box& cell) const {
  return distance_to(cell) <= radius_ && !blockers_.buried(cell.shifted(origin_));
}

void RimSearch::visit_all(const Box& window, Visit visit) {
  visit_ = std::move(visit);
  radius_ = infinity;
  search(window);
}

std::optional<Point> RimSearch::nearest(double radius) {
  visit_ = nullptr;
  nearest_.reset();
  radius_ = radius;
  search(Box{{}, {}}.grown(radius));
  return nearest_;
}

void RimSearch::search(const Box& window) {
  struct Cell {
    double distance;
    std::uint64_t number;
    Box box;
    int depth;

    bool operator<(const Cell& other) const {
      return std::tie(distance, other.number) > std::tie(other.distance, number);
    }
  };
  std::priority_queue<Cell> cells;
  cells.push({0, 0, window, 0});
  for (std::uint64_t count = 1; !cells.empty();) {
    const Cell cell = cells.top();
    cells.pop();
    if (!worth_a_look(cell.box)) continue;
    if (!is_crowded(cell.box, cell.depth)) {
      blockers_.build();
      if (visit_ || !settle_by_few(cell.box)) refine_built(cell.box);
      continue;
    }
    checkpoint();
    // With no radius to shrink, the latest goes first, which keeps neighbours in the cache.
    for (const Box& quarter : quarters_of(cell.box))
      cells.push({visit_ ? 0 : distance_to(quarter), count++, quarter, cell.depth + 1});
  }
}

bool RimSearch::is_crowded(const Box& cell, int depth) {
  const std::size_t parts = blockers_.gather(origin_, cell);
  const double size = std::max(cell.width(), cell.height());
  // In a cell smaller than the shape, quartering would hardly shed any parts, but may show its tips to be buried.
  if (size <= blockers_.scale()) return size > blockers_.grain() && parts > 0 && !visit_;
  // Nor would it shed a pile of parts that are all larger than the cell.
  if (parts > pile_size && size <= blockers_.smallest_part()) return false;
  return parts > std::max<std::size_t>(16, room_at(depth) / blockers_.piece_count());
}

bool RimSearch::settle_by_few(const Box& cell) {
  // This way rounds, and goes by the squares of distances.
  if (blockers_.exact() || radius_ < 0x1p-400 || radius_ > 0x1p400) return false;
  // The way out of an area may lead past any edge, but not past a polygon, which bounds none.
  edges_.clear();
  for (std::uint32_t blocker = 0; blocker < blockers_.size(); ++blocker) {
    if (blockers_.source(blocker).obstacle.size() <= 2) edges_.push_back(blocker);
  }
  bool lost = false;
  const auto judge = [&](Point step, std::vector<Slab>& blocker) {
    if (!blockers_.swallowed(origin_ + step)) return Rim::Verdict::good;
    lost = edges_.size() > few_blockers / 2;
    if (lost) return Rim::Verdict::good;
    if (edges_.empty()) return Rim::Verdict::bad;
    blockers_.space().slabs_of(edges_.back(), blocker);
    edges_.pop_back();
    return Rim::Verdict::blocked;
  };
  const Rim::Limits limits{cell, 1.01 * radius_, blockers_.tolerance(), blockers_.rounding(), few_blockers};
  const std::optional<Point> step = rim_.nearest(blockers_.space(), {}, limits, judge);
  if (lost) return false;
  if (step) offer(*step);
  return step || !rim_.gave_up();
}

void RimSearch::refine_built(const Box& cell) {
  Crowd crowd;
  for (std::uint32_t blocker = 0; blocker < blockers_.size(); ++blocker) {
    blockers_.space().slabs_of(blocker, slabs_);
    slabs_.resize(2 * slabs_.size());
    for (std::size_t i = slabs_.size() / 2; i-- > 0;) {
      const Slab slab = slabs_[i];
      slabs_[2 * i] = Slab::beyond(slab.normal, slab.low);
      slabs_[2 * i + 1] = Slab::beyond(-slab.normal, -slab.high);
    }
    if (!crowd.admit(blocker, slabs_, with_slack(cell), blockers_.tolerance())) return;
  }
  refine(cell, crowd, 0);
}

void RimSearch::refine(const Box& cell, const Crowd& crowd, int depth) {
  if (crowd.sides.size() <= room_at(depth)) return follow_sides(cell, crowd);
  for (const Box& quarter : quarters_of(cell)) {
    if (!worth_a_look(quarter)) continue;
    const Box loose = with_slack(quarter);
    Crowd fewer;
    bool open = true;
    for (std::size_t member = 0; open && member < crowd.blockers.size(); ++member)
      open = fewer.admit(crowd.blockers[member], crowd.sides_of(member), loose, blockers_.tolerance());
    if (!open) continue;
    const std::size_t count = fewer.blockers.size();
    if (count > pile_size && 8 * count > 7 * crowd.blockers.size()) fewer = without_hidden(fewer, loose);
    refine(quarter, fewer, depth + 1);
  }
}

RimSearch::Crowd RimSearch::without_hidden(const Crowd& crowd, const Box& cell) const {
  // A blocker can be hidden only by one that is as deep at the middle of the cell.
  std::vector<std::pair<double, std::uint32_t>> deepest_first;
  for (std::uint32_t member = 0; member < crowd.blockers.size(); ++member) {
    double height = -infinity;
    for (const Slab& side : crowd.sides_of(member))
      height = std::max(height, side.low - dot(side.normal, cell.centre()));
    deepest_first.emplace_back(height, member);
  }
  std::ranges::sort(deepest_first);

  // An exact answer may hang on a difference that the sides are too coarse to show.
  const double lead = blockers_.exact() ? blockers_.tolerance() : 0;
  Crowd kept;
  for (const auto& [height, member] : deepest_first) {
    const std::uint32_t blocker = crowd.blockers[member];
    const std::span<const Slab> own = crowd.sides_of(member);
    const auto holds_it = [&](const Slab& outer) {
      return std::ranges::any_of(own, [&](const Slab& inner) { return leads(outer, inner, cell, lead); });
    };
    const auto hides_it = [&](std::size_t other) {
      return are_alike(blockers_.source(kept.blockers[other]), blockers_.source(blocker)) ||
             (own.size() <= most_compared && std::ranges::all_of(kept.sides_of(other), holds_it));
    };
    // The deepest hide the most, and the latest are the likeliest to be its copies.
    const std::size_t count = kept.blockers.size();
    bool hidden = false;
    for (std::size_t i = 0; !hidden && i < std::min(count, most_compared); ++i)
      hidden = hides_it(i) || hides_it(count - 1 - i);
    if (!hidden) kept.admit(blocker, own, cell, blockers_.tolerance());
  }
  return kept;
}

void RimSearch::follow_sides(const Box& cell, const Crowd& crowd) {
  const double rounding = blockers_.rounding();
  const auto is_exact = [&](std::uint32_t blocker) {
    return blockers_.exact() && blockers_.source(blocker).margin == 0;
  };
  space_.clear();
  for (std::size_t member = 0; member < crowd.blockers.size(); ++member) space_.add(crowd.sides_of(member));

  std::vector<Rail> rails;
  for (const std::uint32_t blocker : crowd.blockers) {
    if (!is_exact(blocker)) continue;
    find_sides(blockers_.source(blocker), rails);
    for (const Rail& rail : rails) {
      Track track = Track::along(rail.segment);
      track.origin = track.origin + rail.shift - origin_;
      clip(track, cell.grown(2 * rounding), rounding);
      if (track.stretch.from <= track.stretch.to) follow_exactly(track, rail, crowd, blocker);
    }
  }
  if (std::ranges::all_of(crowd.blockers, is_exact)) return;

  rim_.reset({cell, 1.01 * radius_, blockers_.tolerance(), rounding});
  for (std::size_t member = 0; member < crowd.blockers.size(); ++member) rim_.add(crowd.sides_of(member));
  for (std::size_t index = 0; index < rim_.size(); ++index) {
    const Track piece = rim_.piece(index);
    const std::uint32_t blocker = crowd.blockers[rim_.blocker_of(index)];
    if (!blockers_.exact()) {
      report(piece, blocker);
    } else if (!is_exact(blocker)) {
      const Segment ends = piece.ends();
      follow_exactly({ends.from, piece.heading, {0, distance(ends.from, ends.to)}}, {ends, origin_}, crowd, blocker);
    }
  }
}

void RimSearch::follow_exactly(const Track& track, const Rail& rail, const Crowd& crowd, std::uint32_t blocker) {
  if (too_far(track)) return;
  for (const Track& gap : finder_.gaps(track, rail, space_, crowd.blockers)) report(gap, blocker);
}

void RimSearch::offer(Point step) {
  if (nearest_ ? length(step) >= radius_ : length(step) > radius_) return;
  nearest_ = step;
  radius_ = length(step);
}

void RimSearch::report(const Track& stretch, std::uint32_t blocker) {
  if (too_far(stretch) || blockers_.swallowed(origin_ + stretch.middle())) return;
  visit_ ? visit_(stretch, blocker) : offer(stretch.at(stretch.nearest()));
}

}  // namespace elbowroom
