#include "place/collision_space.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "place/collision_space.cpp"
#include <hwy/foreach_target.h>

#include "place/slab_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

using Group = CollisionSpace::Group;
using Row = CollisionSpace::Row;
using Table = CollisionSpace::Table;
constexpr std::uint32_t group_size = CollisionSpace::group_size;

HWY_INLINE Vector along_normals(const Row& row, std::size_t lane, Point p) {
  const Doubles d;
  return dots(hn::Load(d, row.normal_x + lane), hn::Load(d, row.normal_y + lane), hn::Set(d, p.x), hn::Set(d, p.y));
}

/// Calls `visit(group, lane, number)` for each vector of blockers whose group may meet `window`, with the number of its
/// first blocker, until that returns false.
template <class Visit>
HWY_INLINE bool visit_near(const Table& table, const Box& window, Visit visit) {
  for (std::size_t start = 0; start < table.groups.size(); start += 64) {
    // One mask spares a branch for each group, which could not be predicted.
    std::uint64_t near = 0;
    for (std::size_t i = std::min<std::size_t>(table.groups.size(), start + 64); i-- > start;) {
      const auto& [min, max] = table.groups[i].bounds;
      const double apart = std::max(std::max(min.x - window.max.x, window.min.x - max.x),
                                    std::max(min.y - window.max.y, window.min.y - max.y));
      near = 2 * near + (apart > 0 ? 0 : 1);
    }
    for (; near != 0; near &= near - 1) {
      const auto index = static_cast<std::uint32_t>(start + std::countr_zero(near));
      for (std::uint32_t lane = 0; lane < group_size && index * group_size + lane < table.size;
           lane += hn::Lanes(Doubles())) {
        if (!visit(table.groups[index], lane, index * group_size + lane)) return false;
      }
    }
  }
  return true;
}

/// Returns false as soon as a blocker covers the track if it is to `stop_if_covered`, or cuts it if there are no
/// `cuts`.
bool cut_blockers(const Table& table, const Track& track, double tolerance, bool stop_if_covered,
                  std::vector<Cut>* cuts) {
  const Doubles d;
  const Box window = bounds(track.ends()).grown(4 * std::abs(tolerance));
  return visit_near(table, window, [&](const Group& group, std::uint32_t lane, std::uint32_t first) HWY_ATTR {
    auto enter = hn::Set(d, -infinity), sink = enter;
    auto leave = hn::Set(d, infinity), rise = leave;
    const auto from = hn::Set(d, track.stretch.from);
    const auto to = hn::Set(d, track.stretch.to);
    const std::uint32_t present = (1U << std::min(table.size - first, group_size)) - 1;
    std::uint32_t rows_done = 0;
    for (const Row& row : table.rows_of(group)) {
      const auto start = along_normals(row, lane, track.origin);
      narrow_to_slab(hn::Sub(hn::Load(d, row.low + lane), start), hn::Sub(hn::Load(d, row.high + lane), start),
                     along_normals(row, lane, track.heading), hn::Set(d, tolerance), enter, leave, sink, rise);
      // Of thousands of slabs, one is enough to show a miss.
      if (++rows_done % 32 == 0 && (bits_of(sinks_between(sink, rise, from, to)) & present) == 0) return true;
    }
    std::uint32_t hits = bits_of(sinks_between(sink, rise, from, to)) & present;
    const auto covers = hn::And(hn::Lt(sink, from), hn::Gt(rise, to));
    if (stop_if_covered && (hits & bits_of(covers)) != 0) return false;
    if (cuts == nullptr) return hits == 0;

    alignas(64) double ends[4][group_size];
    hn::Store(enter, d, ends[0]);
    hn::Store(leave, d, ends[1]);
    hn::Store(sink, d, ends[2]);
    hn::Store(rise, d, ends[3]);
    for (; hits != 0; hits &= hits - 1) {
      const std::uint32_t i = std::countr_zero(hits);
      Cut& cut = cuts->emplace_back();
      cut.touching = {ends[0][i], ends[1][i]};
      cut.sunk = {ends[2][i], ends[3][i]};
      cut.blocker = first + i;
    }
    return true;
  });
}

/// Returns the number of blockers if there is none.
std::uint32_t deepest_blocker(const Table& table, Point point, double tolerance) {
  const Doubles d;
  auto records = hn::Set(d, tolerance);
  auto holders = hn::Set(d, table.size);
  visit_near(table, {point, point}, [&](const Group& group, std::uint32_t lane, std::uint32_t first) HWY_ATTR {
    auto depth = hn::Set(d, infinity);
    for (const Row& row : table.rows_of(group)) {
      const auto at = along_normals(row, lane, point);
      depth =
          hn::Min(depth, hn::Min(hn::Sub(at, hn::Load(d, row.low + lane)), hn::Sub(hn::Load(d, row.high + lane), at)));
    }
    const auto numbers = hn::Add(hn::Set(d, first), hn::Iota(d, 0));
    const auto deeper = hn::And(hn::Gt(depth, records), hn::Lt(numbers, hn::Set(d, table.size)));
    records = hn::IfThenElse(deeper, depth, records);
    holders = hn::IfThenElse(deeper, numbers, holders);
    return true;
  });
  // The first of equals wins, however many lanes there are.
  holders = hn::IfThenElse(hn::Eq(records, hn::MaxOfLanes(d, records)), holders, hn::Set(d, infinity));
  return static_cast<std::uint32_t>(hn::GetLane(hn::MinOfLanes(d, holders)));
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {
namespace {

HWY_EXPORT(cut_blockers);
HWY_EXPORT(deepest_blocker);

constexpr CollisionSpace::Row everything = [] {
  CollisionSpace::Row row{};
  std::fill(std::begin(row.low), std::end(row.low), -infinity);
  std::fill(std::begin(row.high), std::end(row.high), infinity);
  return row;
}();

}  // namespace

Stretch gap_between(const Stretch& clear, const Stretch& afloat) {
  if (clear.from <= clear.to) return clear;
  const double middle = std::clamp(clear.from / 2 + clear.to / 2, afloat.from, afloat.to);
  return {middle, middle};
}

void add_gaps(const Track& track, std::vector<Cut>& cuts, std::vector<Track>& gaps) {
  std::sort(cuts.begin(), cuts.end(), [](const Cut& a, const Cut& b) {
    return std::tie(a.sunk.from, a.touching.from, a.sunk.to, a.touching.to) <
           std::tie(b.sunk.from, b.touching.from, b.sunk.to, b.touching.to);
  });
  double clear_from = track.stretch.from;
  double afloat_from = track.stretch.from;
  const auto add_gap = [&](double clear_to, double afloat_to) {
    if (afloat_from > afloat_to) return;
    gaps.push_back({track.origin, track.heading, gap_between({clear_from, clear_to}, {afloat_from, afloat_to})});
  };
  for (const Cut& cut : cuts) {
    add_gap(cut.touching.from, cut.sunk.from);
    clear_from = std::max(clear_from, cut.touching.to);
    afloat_from = std::max(afloat_from, cut.sunk.to);
  }
  add_gap(track.stretch.to, track.stretch.to);
}

void CollisionSpace::clear() {
  table_.groups.clear();
  table_.rows.clear();
  table_.size = 0;
}

void CollisionSpace::add(std::span<const Slab> blocker, const Box& bounds) {
  std::vector<Row>& rows = table_.rows;
  const std::uint32_t lane = table_.size++ % group_size;
  if (lane == 0) table_.groups.emplace_back().first_row = static_cast<std::uint32_t>(rows.size());
  Group& group = table_.groups.back();
  group.bounds.add(bounds);
  while (rows.size() < group.first_row + blocker.size()) rows.push_back(everything);
  group.end_row = static_cast<std::uint32_t>(rows.size());
  Row* row = rows.data() + group.first_row;
  for (const Slab& slab : blocker) {
    row->normal_x[lane] = slab.normal.x;
    row->normal_y[lane] = slab.normal.y;
    row->low[lane] = slab.low;
    row->high[lane] = slab.high;
    ++row;
  }
}

void CollisionSpace::slabs_of(std::uint32_t blocker, std::vector<Slab>& slabs) const {
  const std::uint32_t lane = blocker % group_size;
  slabs.clear();
  for (const Row& row : table_.rows_of(table_.groups[blocker / group_size])) {
    const Point normal{row.normal_x[lane], row.normal_y[lane]};
    if (normal != Point{}) slabs.emplace_back() = {normal, row.low[lane], row.high[lane]};
  }
}

void CollisionSpace::cut(const Track& track, double tolerance, std::vector<Cut>& cuts) const {
  HWY_DYNAMIC_DISPATCH(cut_blockers)(table_, track, tolerance, false, &cuts);
}

bool CollisionSpace::cut_unless_covered(const Track& track, double tolerance, std::vector<Cut>& cuts) const {
  return HWY_DYNAMIC_DISPATCH(cut_blockers)(table_, track, tolerance, true, &cuts);
}

bool CollisionSpace::is_free(const Track& track, double tolerance) const {
  return HWY_DYNAMIC_DISPATCH(cut_blockers)(table_, track, tolerance, false, nullptr);
}

std::optional<std::uint32_t> CollisionSpace::deepest(Point point, double tolerance) const {
  const std::uint32_t found = HWY_DYNAMIC_DISPATCH(deepest_blocker)(table_, point, tolerance);
  return found < size() ? std::optional(found) : std::nullopt;
}

}  // namespace elbowroom
#endif
