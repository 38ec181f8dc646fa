#include "place/labels/slider.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "place/labels/slider.cpp"
#include <hwy/foreach_target.h>

#include "place/slab_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

using labelling::Slideway;
using Passage = labelling::Slider::Passage;
constexpr std::size_t places_a_passage = labelling::Slider::places_a_passage;

/// Whether a track sinks into any of the blockers from `first` on, which belong to one neighbour and count as one.
HWY_INLINE bool find_passage(const Slideway& way, const Slideway::Bundle& tracks, std::uint32_t first, Point offset,
                             Passage& passage) {
  const Doubles d;
  const auto endless = hn::Set(d, infinity);
  bool any = false;
  for (std::size_t lane = 0; lane < tracks.size; lane += hn::Lanes(d)) {
    const auto x = hn::Sub(hn::Load(d, tracks.origin_x + lane), hn::Set(d, offset.x));
    const auto y = hn::Sub(hn::Load(d, tracks.origin_y + lane), hn::Set(d, offset.y));
    auto first_enter = endless, first_sink = endless;
    auto last_leave = hn::Neg(endless), last_rise = last_leave;
    for (std::uint32_t blocker = first; blocker < passage.neighbour.end; ++blocker) {
      auto enter = hn::Neg(endless), sink = enter;
      auto leave = endless, rise = leave;
      for (std::uint32_t i = way.blocker_ends[blocker]; i < way.blocker_ends[blocker + 1]; ++i) {
        const Slab& slab = way.slabs[i];
        const auto normal_x = hn::Set(d, slab.normal.x);
        const auto normal_y = hn::Set(d, slab.normal.y);
        const auto start = dots(normal_x, normal_y, x, y);
        narrow_to_slab(
            hn::Sub(hn::Set(d, slab.low), start), hn::Sub(hn::Set(d, slab.high), start),
            dots(normal_x, normal_y, hn::Load(d, tracks.heading_x + lane), hn::Load(d, tracks.heading_y + lane)),
            hn::Set(d, way.tolerance), enter, leave, sink, rise);
      }
      const auto hit = sinks_between(sink, rise, hn::Load(d, tracks.from + lane), hn::Load(d, tracks.to + lane));
      first_enter = hn::IfThenElse(hit, hn::Min(first_enter, enter), first_enter);
      last_leave = hn::IfThenElse(hit, hn::Max(last_leave, leave), last_leave);
      first_sink = hn::IfThenElse(hit, hn::Min(first_sink, sink), first_sink);
      last_rise = hn::IfThenElse(hit, hn::Max(last_rise, rise), last_rise);
    }
    hn::Store(first_enter, d, passage.places[0] + lane);
    hn::Store(last_leave, d, passage.places[1] + lane);
    hn::Store(first_sink, d, passage.sink + lane);
    hn::Store(last_rise, d, passage.rise + lane);
    any |= !hn::AllFalse(d, hn::Lt(first_sink, last_rise));
  }
  return any;
}

/// Fills in the costs, and returns the least.
HWY_INLINE double price(const Slideway::Bundle& tracks, std::span<Passage> passages) {
  const Doubles d;
  auto least = hn::Set(d, infinity);
  for (std::size_t lane = 0; lane < tracks.size; lane += hn::Lanes(d)) {
    const auto unless_off_track = [&](Vector at) HWY_ATTR {
      const auto on = hn::And(hn::Ge(at, hn::Load(d, tracks.from + lane)), hn::Le(at, hn::Load(d, tracks.to + lane)));
      return hn::IfThenZeroElse(on, hn::Set(d, infinity));
    };
    for (Passage& own : passages) {
      const auto enter = hn::Load(d, own.places[0] + lane);
      const auto leave = hn::Load(d, own.places[1] + lane);
      auto at_enter = unless_off_track(enter);
      auto at_leave = unless_off_track(leave);
      for (const Passage& other : passages.subspan(1)) {
        const auto plus_eviction = [&](Vector cost, Vector at) HWY_ATTR {
          const auto in =
              hn::And(hn::Lt(hn::Load(d, other.sink + lane), at), hn::Gt(hn::Load(d, other.rise + lane), at));
          return hn::IfThenElse(in, hn::Add(cost, hn::Set(d, other.neighbour.cost)), cost);
        };
        at_enter = plus_eviction(at_enter, enter);
        at_leave = plus_eviction(at_leave, leave);
      }
      hn::Store(at_enter, d, own.costs[0] + lane);
      hn::Store(at_leave, d, own.costs[1] + lane);
      least = hn::Min(least, hn::Min(at_enter, at_leave));
    }
  }
  return hn::GetLane(hn::MinOfLanes(d, least));
}

/// Lists the `cheapest` places, unless they cost more than `most_cost`. Returns the numbers of passages and of those.
std::pair<std::size_t, std::uint32_t> find_cheapest(const Slideway& way, const Slideway::Bundle& tracks,
                                                    const Point* offsets, double most_cost, Passage* passages,
                                                    std::uint32_t* cheapest) {
  const Doubles d;
  std::ranges::copy(tracks.from, passages[0].places[0]);
  std::ranges::copy(tracks.to, passages[0].places[1]);
  std::size_t count = 1;
  std::uint32_t first = 0;
  for (const Slideway::Neighbour& neighbour : way.neighbours) {
    passages[count].neighbour = neighbour;
    const Point offset = offsets[neighbour.number];
    if (offset.x != labelling::nowhere.x) count += find_passage(way, tracks, first, offset, passages[count]) ? 1 : 0;
    first = neighbour.end;
  }
  const auto least = hn::Set(d, std::min(price(tracks, {passages, count}), most_cost));
  std::uint32_t ties = 0;
  constexpr std::size_t at_once = 64 / places_a_passage;
  for (std::size_t start = 0; start < count; start += at_once) {
    std::uint64_t bits = 0;
    for (std::size_t row = 0; row < 2 * std::min(count - start, at_once); ++row) {
      const double* costs = passages[start + row / 2].costs[row % 2];
      for (std::size_t lane = 0; lane < tracks.size; lane += hn::Lanes(d))
        bits |= std::uint64_t{bits_of(hn::Eq(hn::Load(d, costs + lane), least))} << (row * Slideway::width + lane);
    }
    for (; bits != 0; bits &= bits - 1)
      cheapest[ties++] = static_cast<std::uint32_t>(start * places_a_passage + std::countr_zero(bits));
  }
  return {count, ties};
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {
namespace {

HWY_EXPORT(find_cheapest);

}  // namespace

namespace labelling {

Slideway::Slideway(std::span<const Track> tracks, double label_tolerance)
    : tolerance(label_tolerance), bundles((tracks.size() + width - 1) / width), blocker_ends{0} {
  for (Bundle& bundle : bundles) {
    std::ranges::fill(bundle.from, infinity);
    std::ranges::fill(bundle.to, -infinity);
  }
  for (std::size_t index = 0; index < tracks.size(); ++index) {
    const auto& [origin, heading, stretch] = tracks[index];
    Bundle& bundle = bundles[index % bundles.size()];
    const std::uint32_t lane = bundle.size++;
    bundle.origin_x[lane] = origin.x;
    bundle.origin_y[lane] = origin.y;
    bundle.heading_x[lane] = heading.x;
    bundle.heading_y[lane] = heading.y;
    bundle.from[lane] = stretch.from;
    bundle.to[lane] = stretch.to;
  }
}

void Slideway::add_neighbour(std::uint32_t number, double cost, const CollisionSpace& sums) {
  thread_local std::vector<Slab> blocker;
  for (std::uint32_t index = 0; index < sums.size(); ++index) {
    sums.slabs_of(index, blocker);
    slabs.insert(slabs.end(), blocker.begin(), blocker.end());
    blocker_ends.push_back(static_cast<std::uint32_t>(slabs.size()));
  }
  neighbours.push_back({number, static_cast<std::uint32_t>(blocker_ends.size() - 1), cost});
}

std::optional<Point> Slider::choose(const Slideway& way, std::span<const Point> offsets, double most_cost,
                                    Random& random, std::vector<std::uint32_t>& evicted) {
  work_ += 1;
  if (way.bundles.empty()) return std::nullopt;
  if (passages_.size() < way.neighbours.size() + 1) {
    passages_.resize(way.neighbours.size() + 1);
    cheapest_.resize(passages_.size() * places_a_passage);
  }
  const Slideway::Bundle& tracks = way.bundles[random.below(way.bundles.size())];
  const auto [count, ties] =
      HWY_DYNAMIC_DISPATCH(find_cheapest)(way, tracks, offsets.data(), most_cost, passages_.data(), cheapest_.data());
  work_ += 3 + way.slabs.size() / 4 + count * count / 32;

  if (ties == 0) return std::nullopt;
  const std::uint32_t place = cheapest_[random.below(ties)];
  const std::uint32_t lane = place % Slideway::width;
  const double at = passages_[place / places_a_passage].places[place / Slideway::width % 2][lane];
  for (std::size_t i = 1; i < count && most_cost > 0; ++i) {
    const Passage& passage = passages_[i];
    if (std::max(passage.sink[lane] - at, at - passage.rise[lane]) < 0) evicted.push_back(passage.neighbour.number);
  }
  return Point{tracks.origin_x[lane], tracks.origin_y[lane]} +
         Point{tracks.heading_x[lane], tracks.heading_y[lane]} * at;
}

}  // namespace labelling
}  // namespace elbowroom
#endif
