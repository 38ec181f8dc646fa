// The collision space of one shape, built for one window after another.
#pragma once

#include <span>
#include <vector>

#include "place/footprint.hpp"
#include "place/obstacle_index.hpp"

namespace elbowroom {

/// A blocker is the sum of one convex part of an obstacle with one convex piece of the shape, turned through 180
/// degrees. The outline of a container is one more obstacle. It refers to the obstacles and options that it is given.
class Blockers {
 public:
  struct Source {
    std::span<const Point> obstacle;  // a dot, an edge, or anticlockwise
    std::span<const Point> piece;     // anticlockwise
    double margin;
  };

  /// Throws on an empty shape, or options out of range.
  Blockers(const Shape& shape, const Obstacles& obstacles, const FitOptions& options);
  Blockers(const Blockers&) = delete;
  Blockers& operator=(const Blockers&) = delete;

  /// Finds the parts of obstacles that matter for the positions `origin + window`, and returns their number.
  /// Working from a nearby origin keeps the precision at map coordinates.
  std::size_t gather(Point origin, const Box& window);
  /// The longer side of the box round the smallest of those parts.
  [[nodiscard]] double smallest_part() const { return smallest_part_; }
  /// Sums those parts.
  void build();
  void build(Point origin, const Box& window) {
    gather(origin, window);
    build();
  }

  /// What was built last. Its coordinates count from the origin.
  [[nodiscard]] const CollisionSpace& space() const { return space_; }
  [[nodiscard]] std::uint32_t size() const { return space_.size(); }
  [[nodiscard]] const Source& source(std::uint32_t blocker) const { return sources_[blocker]; }
  /// A blocker as a convex polygon, with the origin added.
  [[nodiscard]] std::vector<Point> outline(std::uint32_t blocker) const;
  /// What rounding may cost a position there.
  [[nodiscard]] double rounding() const { return rounding_; }
  /// How deep a position may lie in a blocker. Never 0: if `exact`, what is less deep is a close call.
  [[nodiscard]] double tolerance() const { return tolerance_; }
  [[nodiscard]] bool exact() const { return options_.tolerance == 0 && options_.clearance == 0; }

  /// Whether the shape is in a filled area or out of the container, at a position that is in no blocker.
  [[nodiscard]] bool swallowed(Point position) const;
  /// If true, none of these positions is free.
  [[nodiscard]] bool buried(const Box& positions) const;
  /// The box round the positions at which the shape is in the container or, without one, near an obstacle.
  [[nodiscard]] Box extent() const;
  /// A length at which the shape, with its margin, is neither a speck nor the whole.
  [[nodiscard]] double scale() const { return distance(bounds_.min, bounds_.max) + options_.clearance; }
  /// The size down to which a smaller box of positions is likelier to be `buried`, or to have fewer blockers.
  [[nodiscard]] double grain() const { return tips_.empty() ? scale() : scale() / 8; }
  [[nodiscard]] std::size_t piece_count() const { return piece_count_; }
  [[nodiscard]] std::size_t part_count() const { return obstacles_.size() + (container_ ? container_->size() : 0); }

 private:
  bool add_piece(std::span<const Point> corners);
  void block(const Convex& obstacle, const Footprint& piece);
  void block_seams(const Convex& obstacle);

  const ObstacleIndex& obstacles_;
  const ObstacleIndex* container_;
  const FitOptions& options_;
  Box bounds_;
  std::vector<Shape> pieces_;  // those of the shape, and then its seals
  std::size_t piece_count_ = 0;
  std::vector<Footprint> footprints_;
  std::vector<Point> seams_;   // the step along the seam of each seal
  std::vector<Point> probes_;  // a point well inside each body of the shape
  std::vector<Point> tips_;    // of a shape of many pieces

  Point origin_;
  Box window_;
  std::vector<std::uint32_t> found_;
  std::vector<Convex> parts_;
  double smallest_part_ = 0;
  CollisionSpace space_;
  std::vector<Source> sources_;
  double rounding_ = 0;
  double tolerance_ = 0;
};

}  // namespace elbowroom
