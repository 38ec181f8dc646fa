// The Delaunay triangulation of points: no point lies inside the circle round any triangle.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "elbowroom/circles.hpp"
#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// Three positions in a list of points, anticlockwise.
using Triangle = std::array<std::uint32_t, 3>;

/// A site is a point's position in the input. Every decision is exact, and the triangles tile the convex hull.
///
/// - Of equal points, the first stands for all, and the others are in no triangle.
/// - Points in one line, as fewer than three always are, give no triangles. The other answers still hold.
/// - Where four or more points lie on an empty circle, their coordinates alone decide the diagonals. So the shapes of
///   the triangles depend neither on the order of the points nor on how many were inserted later.
///
/// Several threads may ask at once, while none inserts. A site or triangle that does not exist throws.
class Delaunay {
 public:
  /// Expected O(n log n), in any order. Throws if a coordinate is not finite, or beyond 500 million points.
  explicit Delaunay(std::span<const Point> points = {});
  Delaunay(const Delaunay& other);
  /// What is left of `other` can only be assigned to or destroyed.
  Delaunay(Delaunay&& other) noexcept;
  Delaunay& operator=(Delaunay other) noexcept;
  ~Delaunay();

  /// As given, repeats included.
  [[nodiscard]] std::span<const Point> points() const;
  /// Three sites for each triangle, anticlockwise. Half-edge `e` belongs to triangle `e / 3`, and runs from
  /// `triangles()[e]` to that triangle's next corner.
  [[nodiscard]] std::span<const std::uint32_t> triangles() const;
  /// For each half-edge, the one that runs the other way. On the hull, a number that is `half_edges().size()` or more.
  [[nodiscard]] std::span<const std::uint32_t> half_edges() const;

  [[nodiscard]] std::size_t triangle_count() const { return triangles().size() / 3; }
  [[nodiscard]] Triangle triangle(std::uint32_t index) const;
  /// As `circle_through` the triangle's corners.
  [[nodiscard]] Circle circumcircle(std::uint32_t index) const;

  /// The first site with the same coordinates.
  [[nodiscard]] std::uint32_t original(std::uint32_t site) const;
  /// The sites that an edge joins to `site`, or to its original: anticlockwise, from the lowest.
  [[nodiscard]] std::vector<std::uint32_t> neighbours(std::uint32_t site) const;
  /// The sites on the convex hull, those on its straight stretches too: anticlockwise, from the least by x and then y.
  /// Points in one line are each listed once, along it.
  [[nodiscard]] std::vector<std::uint32_t> hull() const;

  /// A triangle that holds `point`, inside or on its boundary. Nothing outside the hull.
  [[nodiscard]] std::optional<std::uint32_t> locate(Point point) const;
  /// The site that is exactly nearest to `point`, and the lowest of several. Nothing if there are no points.
  [[nodiscard]] std::optional<std::uint32_t> nearest(Point point) const;

  /// Appends to `points()`, and returns the new site. The amortised cost is that of `locate`, plus the triangles that
  /// change. Sites keep their numbers; triangles do not, and earlier spans end. After an `Error`, nothing has changed.
  std::uint32_t insert(Point point);
  /// The same for many, in expected O(k log n) whatever their order.
  void insert(std::span<const Point> points);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace elbowroom
