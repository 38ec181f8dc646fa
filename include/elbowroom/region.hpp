// Areas and lines, held in flat arrays.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

// Spans are made from pointers here. To make one from a container would add a quarter to the time of including this.

/// A point of another library: one with `x` and `y` as members or methods, or anything that unpacks into two numbers.
inline constexpr auto to_point = [](const auto& point) -> Point {
  if constexpr (requires { point.x() + point.y(); }) {
    return {static_cast<double>(point.x()), static_cast<double>(point.y())};
  } else if constexpr (requires { point.x + point.y; }) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
  } else {
    const auto& [x, y] = point;
    return {static_cast<double>(x), static_cast<double>(y)};
  }
};

/// A copy of the caller's own points, each read by `read`.
template <class Range, class Read = decltype(to_point)>
[[nodiscard]] std::vector<Point> to_points(const Range& range, Read read = to_point) {
  std::vector<Point> points;
  if constexpr (requires { std::size(range); }) points.reserve(std::size(range));
  for (const auto& point : range) points.push_back(read(point));
  return points;
}

/// A range that `to_points` has to copy.
template <class Range>
concept OtherPoints = !std::is_convertible_v<const Range&, std::span<const Point>> && requires(const Range& range) {
  std::begin(range);
};

/// Polygons with holes. Its coordinates are finite: whatever adds one that is not, throws.
///
/// It holds its rings as they were given, and need not be valid. Every operation takes it to mean the same: each ring
/// fills by the non-zero rule whatever its direction, holes are cut from their shell, and the polygons are united.
/// Only a call that is told `as_given` takes its rings one by one.
class Region {
 public:
  /// The numbers of a polygon's rings, from `shell` up to `end`. Those after the shell are its holes.
  struct Rings {
    std::uint32_t shell;
    std::uint32_t end;
  };

  Region() = default;
  /// One polygon. A ring may repeat its first point at its end, or not.
  explicit Region(std::span<const Point> shell) { add_polygon(shell); }
  Region(std::initializer_list<Point> shell) { add_polygon({shell.begin(), shell.size()}); }
  /// One polygon, from any range of points that `to_point` can read.
  template <OtherPoints Range>
  explicit Region(const Range& shell) : Region(to_points(shell)) {}
  explicit Region(const Box& box);
  /// Takes over arrays in the form that `points`, `ring_ends` and `polygon_ends` give. Throws if they are not.
  Region(std::vector<Point> points, std::vector<std::uint32_t> ring_ends, std::vector<std::uint32_t> polygon_ends);

  /// An empty ring adds nothing.
  void add_polygon(std::span<const Point> shell);
  /// To the polygon that was added last.
  void add_hole(std::span<const Point> hole);
  /// Appends the polygons of `other`, without uniting them.
  void add(const Region& other);

  [[nodiscard]] bool empty() const { return points_.empty(); }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] std::size_t polygon_count() const { return polygon_ends_.size(); }
  [[nodiscard]] std::size_t ring_count() const { return ring_ends_.size(); }
  [[nodiscard]] std::size_t vertex_count() const { return points_.size() - ring_ends_.size(); }

  [[nodiscard]] Rings rings_of(std::size_t polygon) const {
    return {polygon == 0 ? 0 : polygon_ends_[polygon - 1], polygon_ends_[polygon]};
  }
  /// The vertices of a ring, each once.
  [[nodiscard]] std::span<const Point> ring(std::size_t index) const {
    const std::span<const Point> closed = closed_ring(index);
    return {closed.data(), closed.size() - 1};
  }
  /// The same, and the first again, so that each two neighbours are an edge.
  [[nodiscard]] std::span<const Point> closed_ring(std::size_t index) const {
    const std::uint32_t start = index == 0 ? 0 : ring_ends_[index - 1];
    return {&points_[start], ring_ends_[index] - start};
  }
  /// A copy of one polygon.
  [[nodiscard]] Region polygon(std::size_t index) const;

  /// All closed rings, one after another; where each ring ends in those; and where each polygon ends in the rings.
  [[nodiscard]] std::span<const Point> points() const { return {points_.data(), points_.size()}; }
  [[nodiscard]] std::span<const std::uint32_t> ring_ends() const { return ring_ends_.all(); }
  [[nodiscard]] std::span<const std::uint32_t> polygon_ends() const { return polygon_ends_.all(); }

  /// Whether the arrays are the same. Results of the library are in a canonical order, so they can be compared thus.
  friend bool operator==(const Region&, const Region&) = default;

 private:
  /// A list of positive numbers. Most regions are one ring, so a list of one takes no allocation.
  class Ends {
   public:
    Ends() = default;
    explicit Ends(std::vector<std::uint32_t> ends);
    Ends(const Ends&) = default;
    Ends(Ends&& other) noexcept : many_(std::move(other.many_)), only_(std::exchange(other.only_, 0)) {}
    Ends& operator=(Ends other) noexcept {
      many_.swap(other.many_);
      only_ = other.only_;
      return *this;
    }
    ~Ends() = default;

    friend bool operator==(const Ends&, const Ends&) = default;
    [[nodiscard]] std::size_t size() const { return only_ != 0 ? 1 : many_.size(); }
    [[nodiscard]] std::uint32_t operator[](std::size_t index) const { return only_ != 0 ? only_ : many_[index]; }
    [[nodiscard]] std::span<const std::uint32_t> all() const { return {only_ != 0 ? &only_ : many_.data(), size()}; }
    [[nodiscard]] std::uint32_t& last() { return only_ != 0 ? only_ : many_.back(); }
    void add(std::uint32_t end);

   private:
    std::vector<std::uint32_t> many_;
    std::uint32_t only_ = 0;
  };

  friend struct FilledSides;

  void add_ring(std::span<const Point> ring);
  /// Takes in the first ring, or any number of later ones. Throws, and changes nothing, if a point is not finite.
  void bound(std::span<const Point> points, bool is_first_ring);

  std::vector<Point> points_;
  Ends ring_ends_;
  [[no_unique_address]] Ends polygon_ends_;  // whose padding holds the next
  std::uint8_t filled_sides_ = 0;  // of `bounds_`, which the area of the first ring reaches, and no other ring
  Box bounds_;
};

/// Polylines. Their coordinates are finite.
class Lines {
 public:
  Lines() = default;
  explicit Lines(std::span<const Point> line) { add(line); }
  template <OtherPoints Range>
  explicit Lines(const Range& line) : Lines(to_points(line)) {}

  /// An empty line adds nothing.
  void add(std::span<const Point> line);

  [[nodiscard]] bool empty() const { return ends_.empty(); }
  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  [[nodiscard]] std::span<const Point> operator[](std::size_t index) const {
    const std::uint32_t start = index == 0 ? 0 : ends_[index - 1];
    return {&points_[start], ends_[index] - start};
  }
  /// All lines, one after another, and where each ends in those.
  [[nodiscard]] std::span<const Point> points() const { return {points_.data(), points_.size()}; }
  [[nodiscard]] std::span<const std::uint32_t> ends() const { return {ends_.data(), ends_.size()}; }

  friend bool operator==(const Lines&, const Lines&) = default;

 private:
  std::vector<Point> points_;
  std::vector<std::uint32_t> ends_;
};

/// Any mixture of points, lines and areas: what one feature of a file holds.
struct Geometry {
  std::vector<Point> points;
  Lines lines;
  Region region;

  [[nodiscard]] bool empty() const { return points.empty() && lines.empty() && region.empty(); }
  friend bool operator==(const Geometry&, const Geometry&) = default;
};

}  // namespace elbowroom
