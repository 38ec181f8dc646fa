// Where a shape fits among obstacles.
//
// The origin of the shape may not enter the Minkowski sum of an obstacle with the shape turned through 180 degrees.
// Those sums are cut out of the line or area in question, so positions are computed and never sampled: a slot that
// just fits is found. Touching is not overlapping.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// What is to be placed: convex pieces, which may overlap, round an origin. A position says where that origin goes.
class Shape {
 public:
  Shape() = default;
  explicit Shape(const Box& rectangle);
  /// Any region, valid or not, by its convex pieces. One with no area has none.
  template <std::same_as<Region> Area>  // so that two points in braces mean a box
  explicit Shape(const Area& region) {
    decompose(region);
  }

  /// Adds a convex polygon, in either direction. Throws if it is not convex, or has no area. O(pieces so far).
  void add(std::span<const Point> corners);

  [[nodiscard]] Shape transformed(const Transform& transform) const;
  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  /// The corners of a piece, anticlockwise.
  [[nodiscard]] std::span<const Point> piece(std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return std::span(corners_).subspan(begin, ends_[index] - begin);
  }
  /// The corners of all pieces.
  [[nodiscard]] std::span<const Point> corners() const { return corners_; }

 private:
  friend class Blockers;

  void decompose(const Region& region);
  /// If two pieces abut along an edge, covers that seam and returns true.
  bool seal(std::size_t first, std::size_t second);

  std::vector<Point> corners_;
  std::vector<std::uint32_t> ends_;
  /// A dot or a line on a seam would merely touch both pieces. So each seam is the diagonal, from corner 0 to 2, of a
  /// kite that lies in the two.
  std::vector<std::array<Point, 4>> seals_;
  /// For each piece, whether it hangs together with a fatter one, which then tells if both are in a filled area.
  /// Pieces past its end do not.
  std::vector<bool> follows_;
};

/// What there is to know of an obstacle besides its corners.
struct ObstacleTraits {
  std::uint32_t id = 0;        ///< The caller's own number for it. Several obstacles may share one.
  bool wall = true;            ///< For `place_labels`: no label jumps it without a leader.
  bool stops_leaders = false;  ///< For `place_labels`: no leader crosses it. True of text.
  double radius = 0;           ///< It reaches this far beyond its corners: half a line's width, a disc's radius.
};

/// Collects obstacles, to be indexed by `Obstacles`. Each method throws on a coordinate that is not finite.
class ObstacleList {
 public:
  /// The edges between consecutive points. One point alone is a dot, or with a radius a disc.
  void add_line(std::span<const Point> points, const ObstacleTraits& traits = {});
  /// The same, and the edge from the last point back to the first. Its inside is free.
  void add_outline(std::span<const Point> ring, const ObstacleTraits& traits = {});
  /// A filled polygon, in either direction. A convex one is the cheapest obstacle that has an inside.
  void add_area(std::span<const Point> ring, const ObstacleTraits& traits = {});
  /// A filled area with holes: what lies inside an odd number of the rings.
  void add_area(std::span<const std::span<const Point>> rings, const ObstacleTraits& traits = {});
  /// A filled region, valid or not.
  void add(const Region& region, const ObstacleTraits& traits = {});
  /// Its points as dots, its lines, and its region filled.
  void add(const Geometry& geometry, const ObstacleTraits& traits = {});
  /// A shape that stands at `position`.
  void add(const Shape& shape, Point position, const ObstacleTraits& traits = {});

 private:
  friend class ObstacleIndex;

  /// A dot, an edge or a convex polygon.
  struct Part {
    std::uint32_t first;   // in `points_`
    std::uint32_t count;   // of points
    std::uint32_t source;  // in `sources_`
  };
  struct Source {
    ObstacleTraits traits;
    bool bounds_area;  // its parts are the edges of a filled area
  };

  void add_source(const ObstacleTraits& traits, bool bounds_area);
  void add_edges(std::span<const Point> points, bool closed);

  std::vector<Point> points_;
  std::vector<Part> parts_;
  std::vector<Source> sources_;
};

class ObstacleIndex;

/// Obstacles, indexed so that a query touches only those nearby. Cheap to copy, and safe to query from many threads.
class Obstacles {
 public:
  explicit Obstacles(ObstacleList list = {});

  /// Adds more, such as a shape that has just been placed, in O(log n) each on average. Copies do not change.
  void add(ObstacleList list);

  /// Replaces `ids` by those of the obstacles that a convex polygon overlaps, ascending and each once.
  /// Its corners may run either way. Exact, but for the distance to an obstacle with a radius, which is rounded.
  void overlapping(std::span<const Point> convex, std::vector<std::uint32_t>& ids) const;

  /// For the library's own use.
  [[nodiscard]] const ObstacleIndex& index() const { return *index_; }

 private:
  std::shared_ptr<ObstacleIndex> index_;
};

/// A region, valid or not, that is indexed for shapes to be kept inside it. Cheap to copy.
class Container {
 public:
  explicit Container(const Region& region);

  /// For the library's own use: the region as a filled area.
  [[nodiscard]] const ObstacleIndex& index() const { return area_.index(); }

 private:
  Obstacles area_;
};

struct FitOptions {
  /// The free margin round the shape. Where a corner faces a corner the margin is square, so the gap there can be up
  /// to 1.42 times as wide. The same goes for an obstacle's radius.
  double clearance = 0;
  /// The overlap that still counts as touching. By default it is 16 rounding steps of the largest coordinate in
  /// play, so that a fit that is exact in decimals is found. It only rescues such fits: where there is room, a
  /// position touches the obstacle and does not sink into it.
  ///
  /// With 0 and no clearance, whether there is a fit is decided exactly, and only its position is rounded. Radii and
  /// clearances are rounded distances, and so are always kept only to within rounding.
  std::optional<double> tolerance;
  /// All of the shape stays in it, and keeps the clearance from its outline.
  std::optional<Container> inside;
};

/// A stretch of a guide, as distances from its start. `from == to` is an exact fit.
struct Stretch {
  double from = 0;
  double to = 0;

  friend bool operator==(const Stretch&, const Stretch&) = default;
};

/// Where on the polyline `guide` the origin of `shape` can stand. Sorted and disjoint.
/// O(k log k) for the k obstacle edges in reach.
[[nodiscard]] std::vector<Stretch> free_stretches(const Shape& shape, const Obstacles& obstacles,
                                                  std::span<const Point> guide, const FitOptions& options = {});

/// The first free position from the start of `guide`. It looks no further than it must.
[[nodiscard]] std::optional<Point> first_free(const Shape& shape, const Obstacles& obstacles,
                                              std::span<const Point> guide, const FitOptions& options = {});

/// The free position nearest to `target`, if there is one within `reach` of it.
[[nodiscard]] std::optional<Point> nearest_free(const Shape& shape, const Obstacles& obstacles, Point target,
                                                double reach = infinity, const FitOptions& options = {});

/// The free stretches as lines, and those that are exact fits as points.
[[nodiscard]] Geometry free_parts(const Shape& shape, const Obstacles& obstacles, const Lines& guide,
                                  const FitOptions& options = {});

/// Where in `window` the origin of `shape` can stand: a valid region, and exact fits of no area, a slot as a line and
/// a pocket as a point. By default the window holds all of the container or, without one, of the collision space.
[[nodiscard]] Geometry free_space(const Shape& shape, const Obstacles& obstacles, const FitOptions& options = {},
                                  const std::optional<Box>& window = {});

/// The rest of that window. It is an area, so exact fits leave at most a crack in it.
[[nodiscard]] Region collision_space(const Shape& shape, const Obstacles& obstacles, const FitOptions& options = {},
                                     const std::optional<Box>& window = {});

/// Where a shape should go.
struct Goal {
  /// As near as can be to a point, or as early as can be along lines, which count one after another.
  std::variant<Point, Lines> where;
  /// The turns about its origin that it may take, in degrees. Of two that do equally well, the first wins.
  std::vector<double> angles{0};
};

struct Placement {
  Point position;
  double angle = 0;

  friend bool operator==(const Placement&, const Placement&) = default;
  /// From the shape as it was given to where it stands.
  [[nodiscard]] Transform transform() const { return Transform::rotate(angle).then(Transform::shift(position)); }
};

/// The best free position over all angles, or nothing if there is no room.
[[nodiscard]] std::optional<Placement> place(const Shape& shape, const Obstacles& obstacles, const Goal& goal,
                                             const FitOptions& options = {});

/// Places one shape after another, each an obstacle to the next. One that finds no room is left out.
[[nodiscard]] std::vector<std::optional<Placement>> place_in_turn(std::span<const Shape> shapes, Obstacles obstacles,
                                                                  const Goal& goal, const FitOptions& options = {});

}  // namespace elbowroom
