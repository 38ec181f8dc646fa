#include "collide/small_polygons.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/small_polygons.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

using namespace collision;
using Lanes = hn::Vec<Doubles>;

struct alignas(64) Column {
  double values[lane_count];
};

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
HWY_INLINE Lanes find_gaps(const SmallPolygon& own, const SmallPolygon& other, double* gaps) {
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
    hn::Store(gap, d, gaps + lane);
    most = hn::Max(most, gap);
  }
  return most;
}

HWY_INLINE std::size_t first_equal(const double* values, Lanes wanted) {
  std::uint32_t bits = 0;
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(Doubles()))
    bits |= bits_of(hn::Eq(hn::Load(Doubles(), values + lane), wanted)) << lane;
  return static_cast<std::size_t>(std::countr_zero(bits | 1U << lane_count));
}

}  // namespace

Separation separate_polygons(const Frame& frame) {
  const Doubles d;
  const Point base{frame.b.small.x[0], frame.b.small.y[0]};
  SmallPolygon polygons[2];  // b, and then a
  align(frame.b.small, {{1, 0}, {}}, base, polygons[0]);
  align(frame.a.small, frame.a_to_b, base, polygons[1]);
  Column gaps[2];
  const Lanes most = hn::MaxOfLanes(d, hn::Max(find_gaps(polygons[0], polygons[1], gaps[0].values),
                                               find_gaps(polygons[1], polygons[0], gaps[1].values)));
  const std::size_t edges[] = {first_equal(gaps[0].values, most), first_equal(gaps[1].values, most)};
  const std::size_t on_a = edges[0] / lane_count;
  const std::size_t edge = edges[on_a];
  const double gap = gaps[on_a].values[edge];
  const Point outward{polygons[on_a].normal_x[edge], polygons[on_a].normal_y[edge]};

  const SmallPolygon& other = polygons[1 - on_a];
  Column heights;
  Lanes least = hn::Set(d, infinity);
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
    const Lanes height = dot_lanes(hn::Load(d, other.x + lane), hn::Load(d, other.y + lane), outward);
    hn::Store(height, d, heights.values + lane);
    least = hn::Min(least, height);
  }
  const std::size_t corner = first_equal(heights.values, hn::MinOfLanes(d, least));
  const std::size_t counts[] = {frame.a.small_count, frame.b.small_count};
  const std::size_t before = (corner == 0 ? counts[on_a] : corner) - 1;
  const std::size_t after = corner + 1 == counts[on_a] ? 0 : corner + 1;
  const double on_b = static_cast<double>(1 - on_a);
  return {gap, outward * (2 * on_b - 1), Point{other.x[corner], other.y[corner]} - outward * (gap * on_b) + base,
          std::min(heights.values[before], heights.values[after]) - heights.values[corner]};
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

void collision::separate_in_lanes(RectanglePairs& pairs) { HWY_DYNAMIC_DISPATCH(separate_rectangles)(pairs); }

collision::Separation collision::separate_in_lanes(const Frame& frame) {
  return HWY_DYNAMIC_DISPATCH(separate_polygons)(frame);
}

}  // namespace elbowroom
#endif
