// Andrew's monotone chain, after a sieve that drops most points and a distribution sort of the rest.
//
// The sieve cuts the plane into upright columns. A point is no corner if the columns to its left and those to its right
// each hold a point as high, and a point as low. That takes only comparisons, so it is exact.
#include "elbowroom/convex_hull.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/convex.hpp"
#include "core/parallel.hpp"
#include "core/turn.hpp"
#include "polygon/extent.hpp"

namespace elbowroom {
namespace {

constexpr std::size_t most_columns = 1024;
/// So few points are simply sorted.
constexpr std::size_t handful = 12;

/// Equal columns across every `stride`th point. What lies beyond those, or is not finite, falls in an outermost one.
class Columns {
 public:
  Columns(std::span<const Point> points, std::size_t stride, std::size_t count)
      : count_(std::min(count, most_columns)), last_(static_cast<double>(count_ - 1)) {
    double right = -infinity;
    for (std::size_t i = 0; i < points.size(); i += stride) {
      left_ = std::min(left_, points[i].x);
      right = std::max(right, points[i].x);
    }
    scale_ = static_cast<double>(count_) / (right - left_);
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  /// It never falls as x rises, however the arithmetic rounds or overflows.
  [[nodiscard]] int of(Point point) const {
    const double place = (point.x - left_) * scale_;
    const double not_below = place > 0 ? place : 0;
    return static_cast<int>(not_below < last_ ? not_below : last_);
  }

 private:
  std::size_t count_;
  double last_;
  double left_ = infinity;
  double scale_;
};

class Sieve {
 public:
  /// It is made from every `stride`th point, and is good for all.
  Sieve(std::span<const Point> points, std::size_t stride)
      : columns_(points, stride, static_cast<std::size_t>(2 * std::sqrt(static_cast<double>(points.size())))) {
    constexpr Heights none{infinity, -infinity};
    const std::size_t count = columns_.count();
    std::array<Heights, most_columns> own;
    std::fill_n(own.begin(), count, none);
    for (std::size_t i = 0; i < points.size(); i += stride) own[columns_.of(points[i])].add({points[i].y, points[i].y});

    Heights left = none;
    for (std::size_t column = 0; column < count; left.add(own[column++])) dropped_[column] = left;
    Heights right = none;
    for (std::size_t column = count; column-- > 0; right.add(own[column])) {
      dropped_[column] = {std::max(dropped_[column].low, right.low), std::min(dropped_[column].high, right.high)};
    }
  }

  /// Copies the points that may be corners to `kept`, which may be where they are, and returns their number.
  [[gnu::noinline]] std::size_t sift(std::span<const Point> points, Point* kept) const {
    const Columns columns = columns_;
    std::size_t count = 0;
    for (const Point point : points) {
      const Heights heights = dropped_[columns.of(point)];
      kept[count] = point;
      count +=
          1 - (static_cast<std::size_t>(heights.low <= point.y) & static_cast<std::size_t>(point.y <= heights.high));
    }
    return count;
  }

  /// The same for points that may follow an outline, so that one box can drop a stretch of them.
  std::size_t sift_stretches(std::span<const Point> points, Point* kept) const {
    constexpr std::size_t stretch = 32;
    constexpr std::size_t patience = 4;
    std::size_t count = 0;
    for (std::size_t misses = 0; !points.empty();) {
      std::size_t size = std::min(points.size(), stretch);
      misses = drops(finite_bounds(points.first(size))) ? 0 : misses + 1;
      // Where boxes keep failing, as they do on points in no order, ever fewer are tried.
      if (misses > patience) size = std::min(points.size(), stretch * (misses - patience));
      if (misses > 0) count += sift(points.first(size), kept + count);
      points = points.subspan(size);
    }
    return count;
  }

 private:
  /// From the middle columns outwards the dropped heights only shrink, so the two at the ends of `box` tell for all.
  [[nodiscard]] bool drops(const Box& box) const {
    const Heights left = dropped_[columns_.of(box.min)];
    const Heights right = dropped_[columns_.of(box.max)];
    return !box.empty() && std::max(left.low, right.low) <= box.min.y && box.max.y <= std::min(left.high, right.high);
  }

  struct Heights {
    double low;
    double high;

    void add(Heights other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
  };

  Columns columns_;
  std::array<Heights, most_columns> dropped_;
};

/// A first sieve for many points, made from a sample so that they are read only once.
std::vector<Point> sift_by_sample(std::span<const Point> points) {
  constexpr std::size_t block_size = 1 << 14;
  const Sieve sieve(points, points.size() < 4 * block_size ? 7 : 37);
  std::vector<std::vector<Point>> blocks((points.size() + block_size - 1) / block_size);
  parallel_for(blocks.size(), 4, [&](std::size_t begin, std::size_t end) {
    std::vector<Point> kept(std::min(block_size, points.size()));
    for (std::size_t block = begin; block < end; ++block) {
      const std::span<const Point> rest = points.subspan(block * block_size);
      blocks[block].assign(
          kept.data(), kept.data() + sieve.sift_stretches(rest.first(std::min(block_size, rest.size())), kept.data()));
    }
  });
  std::size_t count = 0;
  for (const std::vector<Point>& block : blocks) count += block.size();
  std::vector<Point> kept;
  kept.reserve(count);
  for (const std::vector<Point>& block : blocks) kept.insert(kept.end(), block.begin(), block.end());
  return kept;
}

/// An insertion sort into `sorted`, which may be where the points are or before that. Returns its end.
Point* insert_in_order(std::span<const Point> points, Point* sorted) {
  Point* end = sorted;
  for (const Point point : points) {
    Point* place = end++;
    for (; place != sorted && point < place[-1]; --place) *place = place[-1];
    *place = point;
  }
  return end;
}

/// Writes those of `points` that may be corners, in order, to `sorted`, and returns their end. `sorted` is where
/// `points` or `spare` start, or before. Both of those are as long, and are overwritten.
Point* sort_candidates(std::span<Point> points, Point* spare, Point* sorted, int rounds_left) {
  if (points.size() > handful) points = points.first(Sieve(points, 1).sift(points, points.data()));
  if (points.size() <= handful) return insert_in_order(points, sorted);
  if (rounds_left == 0 || std::is_sorted(points.begin(), points.end())) {
    if (rounds_left == 0) std::stable_sort(points.begin(), points.end());
    return insert_in_order(points, sorted);
  }

  const Columns columns(points, 1, points.size());
  std::array<std::size_t, most_columns> ends;
  std::fill_n(ends.begin(), columns.count(), 0);
  for (const Point point : points) ++ends[columns.of(point)];
  if (ends[0] == points.size() && bounds(points).width() == 0) {
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &Point::y);
    return insert_in_order(std::array{lowest, highest}, sorted);
  }
  std::exclusive_scan(ends.begin(), ends.begin() + columns.count(), ends.begin(), std::size_t{0});
  for (const Point point : points) spare[ends[columns.of(point)]++] = point;

  // A run of sparse columns is all but sorted already. A crowded column is sifted again, at its own scale.
  std::size_t done = 0;
  for (std::size_t column = 0, begin = 0; column < columns.count(); begin = ends[column++]) {
    if (ends[column] - begin <= 2 * handful) continue;
    sorted = insert_in_order({spare + done, spare + begin}, sorted);
    done = ends[column];
    sorted = sort_candidates({spare + begin, spare + done}, &points[begin], sorted, rounds_left - 1);
  }
  return insert_in_order({spare + done, spare + points.size()}, sorted);
}

/// Writes the corners of the hull of `sorted` to `hull`, which has room for one point more, and returns their number.
/// `sorted` is overwritten.
std::size_t chain(std::span<Point> sorted, Point* hull) {
  const Point first = sorted.front();
  const Point last = sorted.back();
  std::size_t size = 0;
  hull[size++] = first;
  if (first == last) return size;
  const auto add = [&](Point point, std::size_t fixed) {
    while (size > fixed && turn(hull[size - 2], hull[size - 1], point) <= 0) --size;
    hull[size++] = point;
  };

  std::size_t above = 0;
  for (const Point point : sorted.subspan(1, sorted.size() - 2)) {
    const int side = turn(first, last, point);
    if (side < 0) add(point, 1);
    if (side > 0) sorted[above++] = point;
  }
  add(last, 1);
  const std::size_t lower_size = size;
  while (above > 0) add(sorted[--above], lower_size);
  add(first, lower_size);
  return size - 1;
}

std::vector<Point> hull_of_candidates(std::span<Point> points, std::span<Point> spare) {
  require_finite(points, "a point");
  const Point* end = sort_candidates(points, spare.data(), points.data(), 6);
  return {spare.data(), spare.data() + chain(points.first(end - points.data()), spare.data())};
}

}  // namespace

std::vector<Point> convex_hull(std::span<const Point> points) {
  if (points.empty()) return {};
  if (points.size() < 4096) {
    std::vector<Point> both(2 * points.size() + 1);
    std::ranges::copy(points, both.begin());
    return hull_of_candidates(std::span(both).first(points.size()), std::span(both).subspan(points.size()));
  }
  // The sieve keeps a point that is not finite, unless the sample has another, and then it keeps one of those.
  std::vector<Point> candidates = sift_by_sample(points);
  std::vector<Point> spare(candidates.size() + 1);
  return hull_of_candidates(candidates, spare);
}

Geometry convex_hull(const Geometry& geometry) {
  std::vector<Point> corners;
  for (const auto points : {std::span(geometry.points), geometry.lines.points(), geometry.region.points()}) {
    const std::vector<Point> part = convex_hull(points);
    corners.insert(corners.end(), part.begin(), part.end());
  }
  corners = convex_hull(corners);
  if (corners.size() > 2) return {.region = Region(corners)};
  if (corners.size() == 2) return {.lines = Lines(corners)};
  return {.points = corners};
}

}  // namespace elbowroom
