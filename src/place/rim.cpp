#include "place/rim.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/checkpoint.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "place/rim.cpp"
#include <hwy/foreach_target.h>

#include "place/slab_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

using enum RimPieces::Column;

HWY_INLINE Vector load(const RimPieces& pieces, std::size_t column, std::size_t at) {
  return hn::LoadU(Doubles(), pieces[column] + at);
}
HWY_INLINE void store(Vector values, RimPieces& pieces, std::size_t column, std::size_t at) {
  hn::StoreU(values, Doubles(), pieces[column] + at);
}

/// Where a vector of pieces would pass through a blocker, were they endless. `depth_at` is given their speeds.
template <class Depth>
HWY_INLINE void pass_through(std::span<const Slab> blocker, const RimPieces& pieces, std::size_t at, Depth depth_at,
                             Vector& enter, Vector& leave, Vector& sink, Vector& rise) {
  const Doubles d;
  for (const Slab& slab : blocker) {
    const auto x = hn::Set(d, slab.normal.x);
    const auto y = hn::Set(d, slab.normal.y);
    const auto start = dots(x, y, load(pieces, origin_x, at), load(pieces, origin_y, at));
    const auto speed = dots(x, y, load(pieces, heading_x, at), load(pieces, heading_y, at));
    narrow_to_slab(hn::Sub(hn::Set(d, slab.low), start), hn::Sub(hn::Set(d, slab.high), start), speed, depth_at(speed),
                   enter, leave, sink, rise);
  }
}

/// Keeps the parts in `slabs` of the pieces from `first` on. Where they cross too vaguely to say, it keeps too much.
HWY_INLINE void clip_pieces(std::span<const Slab> slabs, double rounding, RimPieces& pieces, std::size_t first) {
  const Doubles d;
  const auto depth_at = [&](Vector speed) HWY_ATTR {
    return hn::IfThenElseZero(hn::Lt(hn::Abs(speed), hn::Set(d, 0.1)), hn::Set(d, -rounding));
  };
  for (std::size_t at = first; at < pieces.size; at += hn::Lanes(d)) {
    auto from = load(pieces, afloat_from, at), enter = from;
    auto to = load(pieces, afloat_to, at), leave = to;
    pass_through(slabs, pieces, at, depth_at, enter, leave, from, to);
    to = hn::IfThenElse(hn::Le(from, hn::Add(to, hn::Set(d, rounding))), hn::Max(from, to), to);
    store(from, pieces, clear_from, at);
    store(from, pieces, afloat_from, at);
    store(to, pieces, clear_to, at);
    store(to, pieces, afloat_to, at);
  }
}

/// Takes a blocker out of the pieces from `first` on. False if none of them was left to begin with.
HWY_INLINE bool cut_pieces(std::span<const Slab> blocker, double tolerance, RimPieces& pieces, std::size_t first) {
  const Doubles d;
  const std::size_t end = pieces.size;
  pieces.reserve(end - first);
  bool any_left = false;
  for (std::size_t at = first; at < end; at += hn::Lanes(d)) {
    auto enter = hn::Set(d, -infinity), sink = enter;
    auto leave = hn::Set(d, infinity), rise = leave;
    pass_through(
        blocker, pieces, at, [&](Vector) HWY_ATTR { return hn::Set(d, tolerance); }, enter, leave, sink, rise);
    const auto from = load(pieces, afloat_from, at);
    const auto to = load(pieces, afloat_to, at);
    const auto left = hn::And(hn::Le(from, to), hn::FirstN(d, std::min(end - at, hn::Lanes(d))));
    any_left |= !hn::AllFalse(d, left);
    const auto hit = hn::And(left, sinks_between(sink, rise, from, to));
    const auto keeps_start = hn::And(hit, hn::Le(from, sink));
    const auto loses_start = hn::AndNot(keeps_start, hit);
    const auto first_clear = load(pieces, clear_from, at);
    const auto last_clear = load(pieces, clear_to, at);
    const auto clear_again = hn::Max(first_clear, leave);
    store(hn::IfThenElse(loses_start, clear_again, first_clear), pieces, clear_from, at);
    store(hn::IfThenElse(keeps_start, hn::Min(last_clear, enter), last_clear), pieces, clear_to, at);
    store(hn::IfThenElse(loses_start, rise, from), pieces, afloat_from, at);
    store(hn::IfThenElse(keeps_start, sink, to), pieces, afloat_to, at);

    // Those that keep both ends become two.
    std::uint32_t split = bits_of(hn::And(keeps_start, hn::Le(rise, to)));
    if (split == 0) continue;
    alignas(64) double ends[4][CollisionSpace::group_size];
    hn::Store(clear_again, d, ends[0]);
    hn::Store(last_clear, d, ends[1]);
    hn::Store(rise, d, ends[2]);
    hn::Store(to, d, ends[3]);
    for (; split != 0; split &= split - 1) {
      const std::uint32_t lane = std::countr_zero(split);
      pieces.copy(at + lane, pieces.size);
      for (std::size_t i = 0; i < 4; ++i) pieces[clear_from + i][pieces.size] = ends[i][lane];
      ++pieces.size;
    }
  }
  return any_left;
}

/// Measures the distances, and removes the pieces that are gone or beyond `radius`.
HWY_INLINE void close_up(RimPieces& pieces, double radius) {
  const Doubles d;
  const auto furthest = hn::Set(d, radius * radius + 0x1p-1000);  // a square that underflows is too coarse to go by
  for (std::size_t end = pieces.size; end > 0;) {
    const std::size_t at = (end - 1) / hn::Lanes(d) * hn::Lanes(d);
    const auto x = load(pieces, origin_x, at);
    const auto y = load(pieces, origin_y, at);
    const auto from = load(pieces, afloat_from, at);
    const auto to = load(pieces, afloat_to, at);
    const auto clear_foot = hn::Min(hn::Max(hn::Zero(d), load(pieces, clear_from, at)), load(pieces, clear_to, at));
    const auto foot = hn::Max(clear_foot, from);
    const auto squared = hn::Add(dots(x, y, x, y), hn::Mul(foot, foot));
    store(squared, pieces, squared_distance, at);
    const std::uint32_t left = bits_of(hn::And(hn::Le(from, to), hn::Le(squared, furthest)));
    for (std::uint32_t gone = ~left & ((1U << (end - at)) - 1); gone != 0; gone ^= std::bit_floor(gone))
      pieces.remove(at + std::bit_width(gone) - 1);
    end = at;
  }
}

/// Takes in the last of the blockers that `starts` marks in `slabs`.
void take_in(std::span<const Slab> slabs, std::span<const std::uint32_t> starts, const Rim::Limits& limits,
             RimPieces& pieces) {
  const std::size_t newest = starts.size() - 2;
  const auto blocker = [&](std::size_t number) { return slabs.first(starts[number + 1]).subspan(starts[number]); };
  cut_pieces(blocker(newest), limits.tolerance, pieces, 0);

  const std::size_t first = pieces.size;
  pieces.reserve(2 * blocker(newest).size());
  const double reach = std::min(limits.radius, std::numeric_limits<double>::max());
  for (const auto& [normal, low, high] : blocker(newest)) {
    if (std::abs(low) <= reach) pieces.append({normal * low, -perpendicular(normal), {-reach, reach}}, newest);
    if (std::abs(high) <= reach) pieces.append({normal * high, perpendicular(normal), {-reach, reach}}, newest);
  }
  if (limits.window) clip_pieces(slabs.first(starts[0]), limits.rounding, pieces, first);
  clip_pieces(blocker(newest), limits.rounding, pieces, first);
  // The latest are the likeliest to be its neighbours.
  for (std::size_t other = newest; other > 0 && cut_pieces(blocker(other - 1), limits.tolerance, pieces, first);)
    --other;
  close_up(pieces, limits.radius);
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {
namespace {

HWY_EXPORT(take_in);

using enum RimPieces::Column;

}  // namespace

void RimPieces::grow(std::size_t least) {
  RimPieces larger{.capacity = 2 * least + 5 * CollisionSpace::group_size, .size = size};
  larger.cells.resize(column_count * larger.capacity);
  for (std::size_t column = 0; column < column_count; ++column) std::copy_n((*this)[column], size, larger[column]);
  *this = std::move(larger);
}

void Rim::reset(const Limits& limits) {
  limits_ = limits;
  slabs_.clear();
  if (const auto& box = limits.window) slabs_ = {{{1, 0}, box->min.x, box->max.x}, {{0, 1}, box->min.y, box->max.y}};
  starts_.assign(1, static_cast<std::uint32_t>(slabs_.size()));
  pieces_.size = 0;
}

void Rim::add(std::span<const Slab> blocker) {
  slabs_.insert(slabs_.end(), blocker.begin(), blocker.end());
  starts_.push_back(static_cast<std::uint32_t>(slabs_.size()));
  work_ += 24 + starts_.size() + pieces_.size / 4;
  HWY_DYNAMIC_DISPATCH(take_in)(slabs_, starts_, limits_, pieces_);
}

Track Rim::piece(std::size_t index) const {
  const auto cell = [&](RimPieces::Column column) { return pieces_[column][index]; };
  return {{cell(origin_x), cell(origin_y)},
          {cell(heading_x), cell(heading_y)},
          gap_between({cell(clear_from), cell(clear_to)}, {cell(afloat_from), cell(afloat_to)})};
}

std::size_t Rim::nearest_piece() const {
  const std::span distances(pieces_[squared_distance], size());
  return static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
}

void Rim::add_first_pieces() {
  const auto [min, max] = limits_.window.value_or(Box{{}, {}});
  const Point near{std::clamp(0.0, min.x, max.x), std::clamp(0.0, min.y, max.y)};
  pieces_.reserve(2);
  if (near == Point{}) pieces_.append({{}, {1, 0}, {0, 0}}, 0);
  if (near.x != 0) pieces_.append({{near.x, 0}, {0, 1}, {min.y, max.y}}, 0);
  if (near.y != 0) pieces_.append({{0, near.y}, {1, 0}, {min.x, max.x}}, 0);
  std::fill_n(pieces_[squared_distance], size(), dot(near, near));
}

std::optional<Point> Rim::nearest(const CollisionSpace& space, Point target, const Limits& limits, const Judge& judge) {
  reset(limits);
  add_first_pieces();
  taken_.assign(space.size(), false);
  const auto add_next = [&] {
    for (Slab& slab : next_) slab = slab.shifted(-target);
    add(next_);
    if (starts_.size() % 64 == 0) checkpoint();
  };
  // A position that is deepest in one that has been taken is there by a rounding step beyond the tolerance.
  const auto take = [&](std::uint32_t blocker) {
    if (taken_[blocker]) return false;
    taken_[blocker] = true;
    space.slabs_of(blocker, next_);
    add_next();
    return true;
  };

  while (size() > 0 && starts_.size() <= limits.most_blockers) {
    const std::size_t index = nearest_piece();
    const Track track = piece(index);
    const Point position = target + track.at(std::clamp(0.0, track.stretch.from, track.stretch.to));
    work_ += 4 + space.size() / (2 * CollisionSpace::group_size);
    if (const auto blocker = space.deepest(position, limits.tolerance); blocker && take(*blocker)) continue;
    const Verdict verdict = judge(position, next_);
    if (verdict == Verdict::good) return position;
    if (verdict == Verdict::blocked) {
      add_next();
    } else if (verdict == Verdict::swallowed && std::ranges::find(taken_, false) != taken_.end()) {
      // The way out may lead past any edge. Once all are taken, each piece is wholly in an area or wholly out.
      for (std::uint32_t blocker = 0; blocker < space.size(); ++blocker) take(blocker);
    } else {
      pieces_.remove(index);
    }
  }
  return std::nullopt;
}

}  // namespace elbowroom
#endif
