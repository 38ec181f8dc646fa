#include "collide/small_polygons.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/small_polygons.cpp"
#include <hwy/foreach_target.h>

#include "index/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

using namespace collision;

HWY_INLINE Lanes dot_lanes(Lanes x, Lanes y, Point step) {
  return hn::Add(hn::Mul(x, hn::Set(Doubles(), step.x)), hn::Mul(y, hn::Set(Doubles(), step.y)));
}

/// Moves a polygon, and takes its corners from `base`, so that products stay small at map coordinates.
HWY_INLINE void align(const SmallPolygon& polygon, const Motion& motion, Point base, SmallPolygon& moved) {
  const Doubles d;
  const Point to_x{motion.heading.x, -motion.heading.y};
  const Point to_y{motion.heading.y, motion.heading.x};
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
    const Lanes x = hn::Load(d, polygon.x + lane);
    const Lanes y = hn::Load(d, polygon.y + lane);
    hn::Store(hn::Add(dot_lanes(x, y, to_x), hn::Set(d, motion.origin.x - base.x)), d, moved.x + lane);
    hn::Store(hn::Add(dot_lanes(x, y, to_y), hn::Set(d, motion.origin.y - base.y)), d, moved.y + lane);
    const Lanes normal_x = hn::Load(d, polygon.normal_x + lane);
    const Lanes normal_y = hn::Load(d, polygon.normal_y + lane);
    hn::Store(dot_lanes(normal_x, normal_y, to_x), d, moved.normal_x + lane);
    hn::Store(dot_lanes(normal_x, normal_y, to_y), d, moved.normal_y + lane);
  }
}

/// For each edge of `own`, how far beyond it the other polygon lies. Returns lanes that hold the most.
HWY_INLINE Lanes find_gaps(const SmallPolygon& own, const SmallPolygon& other, Column& gaps) {
  const Doubles d;
  Lanes most = hn::Set(d, -infinity);
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
    const Lanes normal_x = hn::Load(d, own.normal_x + lane);
    const Lanes normal_y = hn::Load(d, own.normal_y + lane);
    const auto lower = [&](std::size_t corner) HWY_ATTR {
      return hn::Min(dot_lanes(normal_x, normal_y, {other.x[corner], other.y[corner]}),
                     dot_lanes(normal_x, normal_y, {other.x[corner + 1], other.y[corner + 1]}));
    };
    const Lanes level =
        hn::Add(hn::Mul(normal_x, hn::Load(d, own.x + lane)), hn::Mul(normal_y, hn::Load(d, own.y + lane)));
    const Lanes gap = hn::Sub(hn::Min(hn::Min(lower(0), lower(2)), hn::Min(lower(4), lower(6))), level);
    hn::Store(gap, d, gaps.values + lane);
    most = hn::Max(most, gap);
  }
  return most;
}

/// How far a point is beyond each edge, times `sign` and less `offset`.
HWY_INLINE void find_heights(const SmallPolygon& polygon, const Point& point, double sign, double offset,
                             Column& heights) {
  const Doubles d;
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
    const Lanes x =
        hn::Mul(hn::Sub(hn::Set(d, point.x), hn::Load(d, polygon.x + lane)), hn::Load(d, polygon.normal_x + lane));
    const Lanes y =
        hn::Mul(hn::Sub(hn::Set(d, point.y), hn::Load(d, polygon.y + lane)), hn::Load(d, polygon.normal_y + lane));
    hn::Store(hn::Sub(hn::Mul(hn::Add(x, y), hn::Set(d, sign)), hn::Set(d, offset)), d, heights.values + lane);
  }
}

/// Two polygons in the coordinates of the second, less its first corner. Each list has b first, and then a.
struct Pair {
  HWY_INLINE explicit Pair(const Frame& frame)
      : base{frame.b.small.x[0], frame.b.small.y[0]}, counts{frame.b.small_count, frame.a.small_count} {
    align(frame.b.small, {{1, 0}, {}}, base, polygons[0]);
    align(frame.a.small, frame.a_to_b, base, polygons[1]);
  }

  /// How they lie along the normal of an edge. Only the other's nearest corner is yet to be moved to close the gap.
  [[nodiscard]] HWY_INLINE Separation along(std::size_t on_a, std::size_t edge, double gap) const {
    const Doubles d;
    const Point outward{polygons[on_a].normal_x[edge], polygons[on_a].normal_y[edge]};
    const SmallPolygon& other = polygons[1 - on_a];
    Column heights;
    for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d))
      hn::Store(dot_lanes(hn::Load(d, other.x + lane), hn::Load(d, other.y + lane), outward), d, heights.values + lane);
    const std::size_t corner = place_of_least(heights);
    const std::size_t before = (corner == 0 ? counts[1 - on_a] : corner) - 1;
    const std::size_t after = corner + 1 == counts[1 - on_a] ? 0 : corner + 1;
    return {gap,
            outward * (1 - 2 * static_cast<double>(on_a)),
            {other.x[corner], other.y[corner]},
            std::min(heights.values[before], heights.values[after]) - heights.values[corner]};
  }

  Point base;
  std::size_t counts[2];
  SmallPolygon polygons[2];
};

/// Cyrus and Beck's clipping of a step by half planes, for their common part as it is, grown and shrunk.
class Passage {
 public:
  HWY_INLINE explicit Passage(double margin) : margin_(margin) {}

  /// The line starts `gaps` beyond the edges, and a step brings it nearer by the dot product of their normals and
  /// `away`. Writes for each after how many steps it gets within.
  HWY_INLINE void add(const SmallPolygon& edges, const Column& gaps, Point away, Column& entries) {
    const Doubles d;
    const Lanes never = hn::Set(d, -infinity);
    for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const Lanes rate = dot_lanes(hn::Load(d, edges.normal_x + lane), hn::Load(d, edges.normal_y + lane), away);
      // Along an edge, it is taken to leave very slowly.
      const Lanes slowest = hn::Set(d, 0x1p-600);
      const auto nears = hn::Gt(rate, slowest);
      const Lanes inverse = hn::Div(hn::Set(d, 1), hn::IfThenElse(nears, rate, hn::Min(rate, hn::Neg(slowest))));
      const Lanes gap = hn::Load(d, gaps.values + lane);
      const auto narrow = [&](Lanes steps, Kept& from, Kept& to) HWY_ATTR {
        from.raise_to(hn::IfThenElse(nears, steps, never));
        to.lower_to(hn::IfThenElse(nears, hn::Neg(never), steps));
      };
      narrow(hn::Mul(hn::Sub(gap, *margin_), inverse), near_from_, near_to_);
      narrow(hn::Mul(hn::Add(gap, *margin_), inverse), deep_from_, deep_to_);
      // Dividing keeps the answer exact for whole numbers.
      const Lanes own = hn::IfThenElse(nears, hn::Div(gap, rate), never);
      hn::Store(own, d, entries.values + lane);
      entry_.raise_to(own);
      widest_.raise_to(gap);
    }
  }

  [[nodiscard]] HWY_INLINE Verdict verdict() const {
    const Doubles d;
    if (!hn::AllTrue(d, hn::Le(hn::MaxOfLanes(d, *near_from_), *near_to_))) return Verdict::no;
    const bool goes_deep = hn::AllTrue(d, hn::Lt(hn::MaxOfLanes(d, *deep_from_), *deep_to_));
    return goes_deep && !hn::AllFalse(d, hn::Gt(*widest_, *margin_)) ? Verdict::yes : Verdict::in_doubt;
  }

  /// Where it gets within all, in each lane.
  [[nodiscard]] HWY_INLINE Lanes entry() const { return hn::MaxOfLanes(Doubles(), *entry_); }

 private:
  Kept margin_;
  Kept entry_{-infinity};
  Kept widest_{-infinity};
  Kept near_from_{0};
  Kept near_to_{1};
  Kept deep_from_{0};
  Kept deep_to_{1};
};

}  // namespace

Separation separate_polygons(const Frame& frame) {
  const Pair pair(frame);
  Column gaps[2];
  const Lanes most = hn::MaxOfLanes(Doubles(), hn::Max(find_gaps(pair.polygons[0], pair.polygons[1], gaps[0]),
                                                       find_gaps(pair.polygons[1], pair.polygons[0], gaps[1])));
  const std::size_t edges[] = {first_equal(gaps[0], most), first_equal(gaps[1], most)};
  const std::size_t on_a = edges[0] / lane_count;
  Separation found = pair.along(on_a, edges[on_a], hn::GetLane(most));
  found.touch = found.touch - found.normal * (found.gap * static_cast<double>(1 - on_a)) + pair.base;
  return found;
}

std::size_t find_edge_facing(const SmallPolygon& polygon, const Point& point) {
  Column depths;
  find_heights(polygon, point, -1, 0, depths);
  return place_of_least(depths);
}

Breach find_breach(const Frame& frame, const Point& step, double margin) {
  Column gaps;
  find_heights(frame.b.small, frame.a_to_b(frame.a.bounds.min), 1, frame.a.radius, gaps);
  Passage passage(margin);
  Column entries;
  passage.add(frame.b.small, gaps, -step, entries);
  if (const Verdict verdict = passage.verdict(); verdict != Verdict::yes) return {verdict};
  return {Verdict::yes, hn::GetLane(passage.entry()), first_equal(entries, passage.entry())};
}

Approach polygon_approach(const Frame& frame, const Point& step, double margin) {
  const Pair pair(frame);
  Passage passage(margin);
  Column entries[2];
  for (const std::size_t on_a : {0, 1}) {
    Column gaps;
    find_gaps(pair.polygons[on_a], pair.polygons[1 - on_a], gaps);
    passage.add(pair.polygons[on_a], gaps, on_a == 0 ? -step : step, entries[on_a]);
  }
  if (const Verdict verdict = passage.verdict(); verdict != Verdict::yes) return {verdict};
  const Lanes entry = passage.entry();
  const std::size_t edges[] = {first_equal(entries[0], entry), first_equal(entries[1], entry)};
  const std::size_t on_a = edges[0] / lane_count;
  const Separation found = pair.along(on_a, edges[on_a], 0);
  // Between edges that are nearly parallel, rounding could have chosen a corner that misses the other's end.
  if (found.tilt < 0x1p28 * margin) return {};
  const double steps = hn::GetLane(entry);
  return {Verdict::yes, steps, found.normal, found.touch + step * (steps * static_cast<double>(1 - on_a)) + pair.base};
}

/// A line enters a convex polygon by the edge that runs from its left to its right, and leaves by the opposite.
Approach point_approach(const Form& form, const Ray& ray, double margin) {
  const Doubles d;
  const SmallPolygon& polygon = form.small;
  const Lanes clear = hn::Set(d, margin * taxi_length(ray.heading));
  std::uint32_t left = 0;
  std::uint32_t right = 0;
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
    const Lanes side =
        dot_lanes(hn::Sub(hn::Load(d, polygon.x + lane), hn::Set(d, ray.origin.x)),
                  hn::Sub(hn::Load(d, polygon.y + lane), hn::Set(d, ray.origin.y)), perpendicular(ray.heading));
    left |= bits_of(hn::Gt(side, clear)) << lane;
    right |= bits_of(hn::Lt(side, hn::Neg(clear))) << lane;
  }
  constexpr std::uint32_t all = (1U << lane_count) - 1;
  if (std::max(left, right) == all) return {Verdict::no};
  if ((left | right) != all) return {};
  const auto edge_between = [](std::uint32_t from, std::uint32_t to) {
    return std::countr_zero(from & (to | to << lane_count) >> 1);
  };
  const auto normal_of = [&](int edge) { return Point{polygon.normal_x[edge], polygon.normal_y[edge]}; };
  const auto gap_to = [&](int edge) {
    return dot(normal_of(edge), ray.origin - Point{polygon.x[edge], polygon.y[edge]});
  };
  const int entry = edge_between(left, right);
  if (gap_to(entry) > margin)
    return {Verdict::yes, -gap_to(entry) / dot(normal_of(entry), ray.heading), normal_of(entry)};
  return {gap_to(edge_between(right, left)) > margin ? Verdict::no : Verdict::in_doubt};
}

/// The compiler spreads this loop over the lanes, so that one formula serves single pairs and batches.
HWY_FLATTEN void separate_rectangles(RectanglePairs& pairs) {
  for (std::size_t i = 0; i < RectanglePairs::capacity; ++i) {
    const Separation found = separate(moved(pairs.a[i], {pairs.a_to_b_heading[i], pairs.a_to_b_origin[i]}), pairs.b[i]);
    pairs.gap[i] = found.gap;
    pairs.tilt[i] = found.tilt;
    pairs.normal.set(i, found.normal);
    pairs.touch.set(i, found.touch);
  }
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(separate_polygons);
HWY_EXPORT(separate_rectangles);
HWY_EXPORT(polygon_approach);
HWY_EXPORT(point_approach);
HWY_EXPORT(find_edge_facing);
HWY_EXPORT(find_breach);

collision::Breach collision::breach_in_lanes(const Frame& frame, const Point& step, double margin) {
  return HWY_DYNAMIC_DISPATCH(find_breach)(frame, step, margin);
}

std::size_t collision::edge_facing(const SmallPolygon& polygon, const Point& point) {
  return HWY_DYNAMIC_DISPATCH(find_edge_facing)(polygon, point);
}

collision::Approach collision::approach_in_lanes(const Frame& frame, const Point& step, double margin) {
  return HWY_DYNAMIC_DISPATCH(polygon_approach)(frame, step, margin);
}

collision::Approach collision::approach_in_lanes(const Form& polygon, const Ray& ray, double margin) {
  return HWY_DYNAMIC_DISPATCH(point_approach)(polygon, ray, margin);
}

void collision::separate_in_lanes(RectanglePairs& pairs) { HWY_DYNAMIC_DISPATCH(separate_rectangles)(pairs); }

collision::Separation collision::separate_in_lanes(const Frame& frame) {
  return HWY_DYNAMIC_DISPATCH(separate_polygons)(frame);
}

}  // namespace elbowroom
#endif
