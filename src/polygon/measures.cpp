#include "elbowroom/measures.hpp"

#include <hwy/base.h>

#include <cmath>

#include "core/convex.hpp"
#include "core/exact.hpp"
#include "elbowroom/edges.hpp"
#include "polygon/moments.hpp"

namespace elbowroom {
namespace {

/// Twice the area, and six times the area times the centroid.
struct ExactMoments {
  Exact twice_area;
  ExactPoint moment;
};

ExactMoments exact_sums(std::span<const Point> ring) {
  require_finite(ring, "a ring");
  ExactMoments sums;
  for (const Corner corner : corners(ring)) {
    const ExactPoint from(corner.at);
    const ExactPoint to(corner.after);
    const Exact triangle = cross(from, to);
    sums = {sums.twice_area + triangle, sums.moment + (from + to) * triangle};
  }
  return sums;
}

ExactMoments exact_sums(const Region& region) {
  ExactMoments all;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    for (std::uint32_t index = shell; index < end; ++index) {
      const ExactMoments sums = exact_sums(region.ring(index));
      const Exact sign(index == shell ? sums.twice_area.sign() : -sums.twice_area.sign());
      all = {all.twice_area + sums.twice_area * sign, all.moment + sums.moment * sign};
    }
  }
  return all;
}

/// A weighted mean of places in a box. Steps are taken from its middle, and scaled by a power of two to stay in range.
class Mean {
 public:
  explicit Mean(const Box& box) : middle_(box.centre()) {
    const double size = magnitude(box.shifted(-middle_));
    scale_ = size > 0x1p300 ? 0x1p-600 : size < 0x1p-300 ? 0x1p600 : 1;
  }

  void add_points(std::span<const Point> points) {
    for (const Point point : points) add(step_to(point), 1);
  }
  template <class Shape>
  void add_edges(const Shape& shape) {
    for (const Segment edge : edges(shape)) {
      add((step_to(edge.from) + step_to(edge.to)) / 2, distance(step_to(edge.from), step_to(edge.to)));
    }
  }
  [[nodiscard]] std::optional<Point> value() const {
    return weight_ > 0 ? std::optional(middle_ + sum_ / weight_ / scale_) : std::nullopt;
  }

 private:
  [[nodiscard]] Point step_to(Point point) const { return (point - middle_) * scale_; }
  void add(Point step, double weight) {
    sum_ = sum_ + step * weight;
    weight_ += weight;
  }

  Point middle_;
  double scale_;
  Point sum_;
  double weight_ = 0;
};

/// For shapes with no area.
std::optional<Point> centre_of_outline(std::span<const Point> points, const Lines& lines, const Region& region) {
  Box box = bounds(lines);
  box.add(region.bounds());
  Mean of_edges(box);
  of_edges.add_edges(lines);
  of_edges.add_edges(region);
  if (const auto centre = of_edges.value()) return centre;

  box.add(bounds(points));
  Mean of_points(box);
  of_points.add_points(points);
  for (std::size_t index = 0; index < lines.size(); ++index) of_points.add_points(lines[index].first(1));
  for (std::size_t index = 0; index < region.ring_count(); ++index) of_points.add_points(region.ring(index).first(1));
  return of_points.value();
}

template <class Shape>
HWY_NOINLINE double length_at_any_scale(const Shape& shape) {
  double sum = 0;
  for (const Segment edge : edges(shape)) sum += distance(edge.from, edge.to);
  return sum;
}

template <class Shape>
HWY_INLINE double length_of_edges(const Shape& shape, std::span<const std::uint32_t> ends) {
  if (shape.empty()) return 0;
  const double sum = rounded_length(shape.points(), ends);
  // A square that overflows shows in the sum, and one that underflows matters only to a tiny sum.
  return sum > 0x1p-400 && sum < infinity ? sum : length_at_any_scale(shape);
}

/// Out of line, so that the common case needs no room on the stack for exact numbers.
template <class Shape>
HWY_NOINLINE double exact_signed_area(const Shape& shape) {
  return quotient(exact_sums(shape).twice_area, Exact(2));
}

}  // namespace

double exact_area(const Region& region) { return exact_signed_area(region); }

std::optional<Point> exact_centroid(const Region& region, const Geometry* whole) {
  if (!region.empty()) {
    if (const ExactMoments sums = exact_sums(region); sums.twice_area.sign() != 0) {
      const Point middle = region.bounds().centre();
      const Exact divisor = sums.twice_area * Exact(3);
      return middle + quotient(sums.moment - ExactPoint(middle) * divisor, divisor);
    }
  }
  return whole != nullptr ? centre_of_outline(whole->points, whole->lines, region) : centre_of_outline({}, {}, region);
}

double signed_area(std::span<const Point> ring) {
  const double rounded = rounded_area(ring);
  return rounded < infinity ? rounded : exact_signed_area(ring);
}

int orientation(std::span<const Point> ring) {
  if (const double rounded = rounded_area(ring); rounded < infinity) return rounded > 0 ? 1 : -1;
  return exact_sums(ring).twice_area.sign();
}

double length(const Region& region, AsGiven /*unchecked*/) { return length_of_edges(region, region.ring_ends()); }
double length(const Lines& lines) { return length_of_edges(lines, lines.ends()); }
double length(const Geometry& geometry, AsGiven /*unchecked*/) {
  return length(geometry.lines) + length(geometry.region, as_given);
}

std::optional<Point> centroid(const Lines& lines) { return centre_of_outline({}, lines, {}); }

Box bounds(const Geometry& geometry) {
  if (geometry.points.empty() && geometry.lines.empty()) return geometry.region.bounds();
  Box box = bounds(geometry.points);
  box.add(bounds(geometry.lines));
  box.add(geometry.region.bounds());
  return box;
}

bool is_convex(std::span<const Point> ring) {
  require_finite(ring, "a ring");
  return convex_direction(ring) != 0;
}

bool is_convex(const Region& region) { return region.ring_count() == 1 && convex_direction(region.ring(0)) != 0; }

}  // namespace elbowroom
