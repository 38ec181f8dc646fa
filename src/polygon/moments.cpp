// Every fourth edge of a ring goes to the same two of eight partial sums, and those are added in a fixed order. So the
// bits do not depend on how many lanes a vector has.
#include "polygon/moments.hpp"

#include <algorithm>
#include <cmath>

#include "core/convex.hpp"
#include "elbowroom/measures.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "polygon/moments.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

/// Sums over the triangles that fan out from a ring's first vertex.
struct Moments {
  double twice_area = 0;
  /// The sum of the sizes of the products in `twice_area`. Its rounding error is less than 2^-22 of this.
  double size = 0;
  /// Six times the area, times the step from the first vertex to the centroid.
  Point moment;
};

/// Whether the sums have neither cancelled nor left the range of doubles.
HWY_INLINE bool is_reliable(const Moments& sums) {
  return sums.size > 0x1p-500 && sums.size < 0x1p600 && std::abs(sums.twice_area) > sums.size * 0x1p-20;
}

/// So many edges fill eight lanes, as x and y side by side.
constexpr std::size_t group = 4;

HWY_INLINE Point total(const double (&sums)[8]) {
  const hn::CappedTag<double, 2> d;
  HWY_ALIGN double both[2];
#if HWY_TARGET <= HWY_AVX3
  // The same sums, but they stay in registers.
  const hn::Half<Doubles> half;
  const auto eight = hn::Load(Doubles(), sums);
  const auto four = hn::Add(hn::LowerHalf(half, eight), hn::UpperHalf(half, eight));
  hn::Store(hn::Add(hn::LowerHalf(d, four), hn::UpperHalf(d, four)), d, both);
#else
  for (std::size_t lane = 0; lane < 2; lane += hn::Lanes(d)) {
    const auto part = [&](std::size_t first) HWY_ATTR { return hn::Load(d, sums + first + lane); };
    hn::Store(hn::Add(hn::Add(part(0), part(4)), hn::Add(part(2), part(6))), d, both + lane);
  }
#endif
  return {both[0], both[1]};
}

/// For rings of `group` edges or more. The first group is cut short, so that the last is full.
template <bool with_moment>
HWY_INLINE Moments long_ring_sums(std::span<const Point> ring) {
  const Doubles d;
  using Vector = hn::Vec<Doubles>;
  const std::size_t edges = ring.size() - 1;
  const double* const coordinates = &ring[0].x;
  HWY_ALIGN const double origin[] = {ring[0].x, ring[0].y};
  HWY_ALIGN double sums[3][8];
  for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
    const auto load = [&](std::size_t first, std::size_t part, Vector& from, Vector& step) HWY_ATTR {
      const Vector start = hn::LoadU(d, coordinates + 2 * first + part);
      from = hn::Sub(start, hn::LoadDup128(d, origin + part % 2));
      step = hn::Sub(hn::LoadU(d, coordinates + 2 * first + part + 2), start);
    };
    // Each edge's two products, whose difference is twice its triangle's area; and its moment, with y negated.
    const auto terms = [&](std::size_t first, Vector& products, Vector& moments) HWY_ATTR {
      Vector from, step;
      load(first, lane, from, step);
#if HWY_TARGET == HWY_SCALAR
      Vector swapped_from, swapped_step;
      load(first, lane ^ 1, swapped_from, swapped_step);
      products = hn::Mul(from, swapped_step);
      const Vector swapped_products = hn::Mul(swapped_from, step);
#else
      products = hn::Mul(from, hn::Reverse2(d, step));
      const Vector swapped_products = hn::Reverse2(d, products);
#endif
      moments = hn::Mul(hn::Add(hn::Add(from, from), step), hn::Sub(products, swapped_products));
    };

    std::size_t first = (edges - 1) % group + 1;
    Vector area, moment;
    terms(0, area, moment);
    const auto wanted = hn::FirstN(d, std::max(2 * first, lane) - lane);
    area = hn::IfThenElseZero(wanted, area);
    moment = hn::IfThenElseZero(wanted, moment);
    Vector size = hn::Abs(area);
    for (; first < edges; first += group) {
      Vector products, moments;
      terms(first, products, moments);
      area = hn::Add(area, products);
      size = hn::Add(size, hn::Abs(products));
      moment = hn::Add(moment, moments);
    }
    hn::Store(area, d, sums[0] + lane);
    hn::Store(size, d, sums[1] + lane);
    if constexpr (with_moment) hn::Store(moment, d, sums[2] + lane);
  }
  const Point area = total(sums[0]);
  const Point size = total(sums[1]);
  const Point moment = with_moment ? total(sums[2]) : Point{};
  return {area.x - area.y, size.x + size.y, {moment.x, -moment.y}};
}

template <bool with_moment>
HWY_INLINE Moments ring_sums(std::span<const Point> ring) {
  if (ring.size() > group) return long_ring_sums<with_moment>(ring);
  Moments sums;
  for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
    const Point from = ring[i] - ring[0];
    const Point step = ring[i + 1] - ring[i];
    sums.twice_area += cross(from, step);
    sums.size += std::abs(from.x * step.y) + std::abs(from.y * step.x);
    if constexpr (with_moment) sums.moment = sums.moment + (from + from + step) * cross(from, step);
  }
  return sums;
}

template <bool with_moment>
HWY_INLINE Moments sums_of_rings(const Region& region) {
  Moments all;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const Region::Rings rings = region.rings_of(polygon);
    for (std::uint32_t index = rings.shell; index < rings.end; ++index) {
      const std::span<const Point> ring = region.ring(index);
      const Moments sums = ring_sums<with_moment>(ring);
      const double sign = std::copysign(1.0, index == rings.shell ? sums.twice_area : -sums.twice_area);
      all.twice_area += sign * sums.twice_area;
      all.size += sums.size;
      if constexpr (with_moment) {
        all.moment = all.moment + (sums.moment + (ring[0] - region.points()[0]) * (3 * sums.twice_area)) * sign;
      }
    }
  }
  return all;
}

HWY_INLINE Point centroid_from(const Moments& sums, const Region& region) {
  return region.points()[0] + sums.moment / (3 * sums.twice_area);
}

HWY_NOINLINE double area_of_rings(const Region& region) {
  const Moments sums = sums_of_rings<false>(region);
  return is_reliable(sums) ? sums.twice_area / 2 : exact_area(region);
}
HWY_NOINLINE std::optional<Point> centroid_of_rings(const Region& region, const Geometry* whole) {
  const Moments sums = sums_of_rings<true>(region);
  if (is_reliable(sums)) {
    if (const auto [x, y] = centroid_from(sums, region); std::isfinite(x + y)) return Point{x, y};
  }
  return exact_centroid(region, whole);
}

// Most regions are one short ring. For those the loops over rings would take as long as the sums, and the box nearly
// always shows that the sums are reliable and the moment in range, which spares adding up their `size`.
HWY_INLINE bool is_one_short_ring(const Region& region) {
  return region.ring_count() == 1 && region.points().size() <= 4096;
}
HWY_INLINE std::span<const Point> only_ring(const Region& region) {
  return region.points().first(region.points().size() - 1);
}
HWY_INLINE bool is_plainly_reliable(double twice_area, const Region& region) {
  const Point span = region.bounds().max - region.bounds().min;
  const double most_size = span.x * span.y * static_cast<double>(2 * std::ssize(region.points()));
  return span.x + span.y < 0x1p280 && std::abs(twice_area) > most_size * 0x1p-20 + 0x1p-499;
}

/// Every fourth edge goes to the same partial sum.
HWY_INLINE double path_length(std::span<const Point> path) {
  const std::size_t edges = path.size() - 1;
  if (edges < group) {
    double sum = 0;
    for (std::size_t i = 0; i < edges; ++i) sum += std::sqrt(dot(path[i + 1] - path[i], path[i + 1] - path[i]));
    return sum;
  }
  const hn::CappedTag<double, group> d;
  HWY_ALIGN double sums[group];
  for (std::size_t lane = 0; lane < group; lane += hn::Lanes(d)) {
    const auto lengths = [&](std::size_t first) HWY_ATTR {
      const auto squares = [&](std::size_t part) HWY_ATTR {
        const double* const from = &path[first + lane].x + part * hn::Lanes(d);
        const auto step = hn::Sub(hn::LoadU(d, from + 2), hn::LoadU(d, from));
        return hn::Mul(step, step);
      };
#if HWY_TARGET == HWY_SCALAR
      return hn::Sqrt(hn::Add(squares(0), squares(1)));
#else
      return hn::Sqrt(hn::Add(hn::ConcatEven(d, squares(1), squares(0)), hn::ConcatOdd(d, squares(1), squares(0))));
#endif
    };
    std::size_t first = (edges - 1) % group + 1;
    auto sum = hn::IfThenElseZero(hn::FirstN(d, std::max(first, lane) - lane), lengths(0));
    for (; first < edges; first += group) sum = hn::Add(sum, lengths(first));
    hn::Store(sum, d, sums + lane);
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

}  // namespace

double paths_length(std::span<const Point> points, std::span<const std::uint32_t> ends) {
  if (ends.size() == 1) return path_length(points);  // without waiting for the memory of `ends`
  double sum = 0;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    sum += path_length(points.first(end).subspan(begin));
    begin = end;
  }
  return sum;
}

double ring_area(std::span<const Point> ring) {
  const Moments sums = ring_sums<false>(ring);
  return is_reliable(sums) ? sums.twice_area / 2 : infinity;
}

double region_area(const Region& region) {
  if (is_one_short_ring(region)) [[likely]] {
    const double twice_area = ring_sums<false>(only_ring(region)).twice_area;
    if (is_plainly_reliable(twice_area, region)) [[likely]]
      return std::abs(twice_area) / 2;
  }
  return area_of_rings(region);
}

std::optional<Point> region_centroid(const Region& region, const Geometry* whole) {
  if (is_one_short_ring(region)) [[likely]] {
    const Moments sums = ring_sums<true>(only_ring(region));
    if (is_plainly_reliable(sums.twice_area, region)) [[likely]]
      return centroid_from(sums, region);
  }
  return centroid_of_rings(region, whole);
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(paths_length);
HWY_EXPORT(ring_area);
HWY_EXPORT(region_area);
HWY_EXPORT(region_centroid);

double rounded_area(std::span<const Point> ring) { return HWY_DYNAMIC_DISPATCH(ring_area)(ring); }
double rounded_length(std::span<const Point> points, std::span<const std::uint32_t> ends) {
  return HWY_DYNAMIC_DISPATCH(paths_length)(points, ends);
}

double area(const Region& region, AsGiven /*unchecked*/) { return HWY_DYNAMIC_DISPATCH(region_area)(region); }

std::optional<Point> centroid(const Region& region, AsGiven /*unchecked*/) {
  return HWY_DYNAMIC_DISPATCH(region_centroid)(region, nullptr);
}

std::optional<Point> centroid(const Geometry& geometry, AsGiven /*unchecked*/) {
  require_finite(geometry.points, "a point");
  return HWY_DYNAMIC_DISPATCH(region_centroid)(geometry.region, &geometry);
}

}  // namespace elbowroom
#endif
