// Each edge is shifted to its right. A join closes the gap at a left turn, and at a right turn the curve goes back to
// the corner and out again. That curve winds once round the shape, once round each edge's rectangle and once round
// each join, so the offset is all that it winds round positively (Chen and McMains, "Polygon Offsetting by Computing
// Winding Numbers"). To shrink, the rings are reversed before and after.
#include "elbowroom/offset.hpp"

#include <cmath>

#include "core/checkpoint.hpp"
#include "core/convex.hpp"
#include "core/parallel.hpp"
#include "core/turn.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/measures.hpp"
#include "overlay/oriented.hpp"
#include "overlay/overlay.hpp"
#include "overlay/parts.hpp"
#include "overlay/tangles.hpp"

namespace elbowroom {
namespace {

using overlay::Overlay;
using overlay::Paths;

/// The arc tolerance, as a share of the distance.
constexpr double default_share = 1.0 / 800;

/// The direction of half the angle of a chord that cuts so deep into a circle of radius 1.
Point half_step_for(double share) { return {1 - share, std::sqrt(share * (2 - share))}; }

/// Draws the curve round one shape.
class Pen {
 public:
  Pen(double distance, const OffsetOptions& options) : radius_(std::abs(distance)), options_(options) {
    if (!std::isfinite(distance)) throw Error("the distance of an offset is not finite");
    if (!(options.miter_limit >= 1)) throw Error("the miter limit must be at least 1");
    if (!(options.arc_tolerance.value_or(1) > 0)) throw Error("the arc tolerance must be above 0");
    const double share =
        options.arc_tolerance ? std::clamp(*options.arc_tolerance / radius_, 1e-9, 0.25) : default_share;
    static const double default_step = 2 * angle_of(half_step_for(default_share));
    arc_step_ = options.arc_tolerance ? 2 * angle_of(half_step_for(share)) : default_step;
    // A miter over a turn of t sticks out by 1 / cos(t / 2) - 1 radii.
    slight_turn_ = options.join == Join::round ? 2 / ((1 + share) * (1 + share)) - 1 : 1 - 0x1p-40;
    narrow_mouth_ = std::min(2 * half_step_for(share).y, 1.0);
  }

  /// The tolerance stays the same share of it.
  void set_distance(double distance) { radius_ = std::abs(distance); }
  [[nodiscard]] bool has_round_joins() const { return options_.join == Join::round; }
  [[nodiscard]] bool is_all_round() const { return has_round_joins() && options_.cap == Cap::round; }

  /// `ring` repeats its first point.
  std::span<const Point> round_ring(std::span<const Point> ring, bool shrink) {
    start(ring.size());
    const bool round = has_round_joins();
    // Stubs do round joins no harm, and without them a sliver may turn inside out and lose its ends.
    if (!round) ring = without_stubs(ring, 4);
    shrink ? add_corners(ring.rbegin(), ring.rend(), round) : add_corners(ring.begin(), ring.end(), round);
    corners_.pop_back();
    draw(0, false);
    if (shrink) std::ranges::reverse(curve_);
    return curve_;
  }

  /// `line` has no point twice in a row.
  std::span<const Point> round_line(std::span<const Point> line) {
    start(line.size());
    if (line.size() == 1) {
      for (const Point heading : {Point{1, 0}, Point{-1, 0}}) add_cap(line[0], heading);
      curve_.push_back(Point(curve_.front()));
      return curve_;
    }
    line = without_stubs(line, line.front() == line.back() ? 3 : 2);
    const bool round = is_all_round();
    // The edges at the ends are kept, since a cap needs the way there and the way back to be the same.
    corners_.push_back(line.front());
    add_corners(line.begin() + 1, line.end() - 1, round);
    const std::size_t far_end = corners_.size();
    corners_.push_back(line.back());
    add_corners(line.rbegin() + 1, line.rend() - 1, round);
    draw(far_end, true);
    return curve_;
  }

 private:
  struct Edge {
    Point from;
    Point heading;
    double length;
  };

  void start(std::size_t points) {
    corners_.reserve(2 * points);
    curve_.reserve(4 * points + static_cast<std::size_t>(std::min(720 / arc_step_, 256.0)));
    corners_.clear();
    curve_.clear();
  }

  /// The heading of an edge only a few rounding steps long is noise, which a miter or cap would blow up to the size of
  /// the distance. Booleans leave such edges. They stay if fewer than `least` points would be left.
  std::span<const Point> without_stubs(std::span<const Point> path, std::size_t least) {
    const auto is_stub = [](Point from, Point to) {
      const Point step = to - from;
      return std::max(std::abs(step.x), std::abs(step.y)) <=
             overlay::nearness * std::max(std::abs(from.x), std::abs(from.y));
    };
    if (std::ranges::adjacent_find(path, is_stub) == path.end()) return path;
    cleaned_.assign(1, path.front());
    for (const Point point : path) {
      if (!is_stub(cleaned_.back(), point)) cleaned_.push_back(point);
    }
    while (cleaned_.size() > 1 && is_stub(cleaned_.back(), path.back())) cleaned_.pop_back();
    cleaned_.push_back(path.back());
    return cleaned_.size() >= least ? cleaned_ : path;
  }

  /// Leaves out dents whose mouth is too narrow for the disc to sink into by more than the tolerance. On a detailed
  /// outline and at a large distance, that is nearly every corner, and with them go nearly all crossings.
  template <class Iterator>
  void add_corners(Iterator begin, Iterator end, bool all_round) {
    const std::size_t kept = corners_.size() + 1;
    for (; begin != end; ++begin) {
      while (corners_.size() > kept) {
        const Point before = corners_[corners_.size() - 2];
        const Point across = (*begin - before) / (narrow_mouth_ * radius_);
        if (!(dot(across, across) < 1) || turn(before, corners_.back(), *begin) >= 0) break;
        if (!all_round && (corners_.size() < 3 || begin + 1 == end || !is_within_tight_hollow(*begin, begin[1]))) break;
        corners_.pop_back();
      }
      corners_.push_back(*begin);
    }
  }

  /// Whether the last corner can go without changing a miter or bevel: the corners on both sides still turn right, and
  /// the hollow is so tight that its own edges turn inside out. All their loops would cross each other.
  [[nodiscard]] bool is_within_tight_hollow(Point next, Point after_next) const {
    const Point before = corners_[corners_.size() - 2];
    const Point in = corners_.back() - before;
    const Point out = next - corners_.back();
    return turn(corners_[corners_.size() - 3], before, next) < 0 && turn(before, next, after_next) < 0 &&
           -cross(unit(in), unit(out)) * radius_ > std::min(length(in), length(out));
  }

  [[nodiscard]] Edge edge_from(std::size_t corner) const {
    const Point step = corners_[corner + 1 == corners_.size() ? 0 : corner + 1] - corners_[corner];
    const double size = length(step);
    // Dividing spares `unit` a second root.
    return {corners_[corner], size > 0x1p-1000 ? step / size : unit(step), size};
  }
  [[nodiscard]] Point right_of(Point heading) const { return perpendicular(heading) * -radius_; }

  void draw(std::size_t far_end, bool capped) {
    bool all_cut_short = true;
    Edge in = edge_from(corners_.size() - 1);
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
      const Point at = corners_[corner];
      const Edge out = edge_from(corner);
      const double cosine = dot(in.heading, out.heading);
      double sine = cross(in.heading, out.heading);
      // Whether a hairpin needs a join must not be left to rounding.
      if (cosine < 0 && std::abs(sine) < 0x1p-40)
        sine = 0x1p-60 * turn(in.from, at, corners_[(corner + 1) % corners_.size()]);
      // If the loop at a right turn lies within both rectangles, it is covered twice and can go. Not so at every
      // corner, or a ring that has turned inside out would seem sound.
      const bool cut_short = sine < 0 && -sine * radius_ <= std::min(in.length, out.length) && cosine >= 0 &&
                             !(all_cut_short && corner + 1 == corners_.size());
      all_cut_short = all_cut_short && (cut_short || sine == 0);
      if (capped && (corner == 0 || corner == far_end)) {
        add_cap(at, in.heading);
      } else if (cut_short || (sine >= 0 && cosine >= slight_turn_)) {
        add_miter(at, in.heading, out.heading);
      } else if (sine < 0) {
        curve_.insert(curve_.end(), {at + right_of(in.heading), at, at + right_of(out.heading)});
      } else {
        add_join(at, in.heading, out.heading);
      }
      in = out;
    }
    curve_.push_back(Point(curve_.front()));
  }

  void add_miter(Point at, Point in, Point out) { curve_.push_back(at + right_of((in + out) / (1 + dot(in, out)))); }

  void add_join(Point at, Point in, Point out) {
    if (options_.join == Join::round) return add_arc(at, in, out, angle_of({dot(in, out), std::abs(cross(in, out))}));
    double overrun = 0;
    if (options_.join == Join::miter) {
      const double half_cosine = length(in + out) / 2;
      if (half_cosine * options_.miter_limit >= 1) return add_miter(at, in, out);
      overrun = radius_ * (options_.miter_limit - half_cosine) / (length(in - out) / 2);
    }
    curve_.insert(curve_.end(), {at + (right_of(in) + in * overrun), at + (right_of(out) - out * overrun)});
  }

  void add_cap(Point at, Point heading) {
    if (options_.cap == Cap::round) {
      // In quarters, so that it has a point straight ahead.
      add_arc(at, heading, perpendicular(heading), 90);
      return add_arc(at, perpendicular(heading), -heading, 90);
    }
    const Point ahead = heading * (options_.cap == Cap::square ? radius_ : 0);
    curve_.insert(curve_.end(), {at + (ahead + right_of(heading)), at + (ahead - right_of(heading))});
  }

  void add_arc(Point at, Point in, Point out, double degrees) {
    const int steps = static_cast<int>(std::ceil(degrees / arc_step_));
    const Transform step = Transform::rotate(degrees / std::max(steps, 1));
    for (int i = 0; i < steps; ++i, in = step.of_step(in)) curve_.push_back(at + right_of(in));
    curve_.push_back(at + right_of(out));
  }

  double radius_;
  OffsetOptions options_;
  double arc_step_ = 0;      // degrees
  double slight_turn_ = 0;   // the cosine of a turn so slight that one point serves as its join
  double narrow_mouth_ = 0;  // radii
  std::vector<Point> cleaned_;
  std::vector<Point> corners_;
  std::vector<Point> curve_;
};

void add_curve(std::span<const Point> curve, Overlay& job) {
  require_finite(curve, "the offset");
  job.add_path(curve);
}

/// Whether a ring moves inward, and by more than it has room for.
bool closes_up(std::span<const Point> ring, double distance) {
  const Box box = bounds(ring);
  if (std::min(box.width(), box.height()) >= 2 * std::abs(distance)) return false;
  return (orientation(ring) > 0) == (distance < 0);
}

/// Whether the edges cross many others each.
bool is_tangled(const Paths& curves) {
  constexpr std::size_t few_points = 2000;
  constexpr std::size_t most_crossings_each = 4;
  const std::size_t count = curves.points.size();
  const auto crossings = [](const Segment& a, const Segment& b) { return std::size_t{cross_properly(a, b)}; };
  return count > few_points &&
         overlay::edges_meet_often(curves, crossings, most_crossings_each, std::min<std::size_t>(count / 100, 128));
}

/// Where the curves of many teeth or holes lie over each other, nearly all their crossings are hidden. A round offset
/// can then go in two stages, of which a short first one closes the gaps. Each has its share of the tolerance.
constexpr int most_splits = 4;
constexpr double first_stage = 1.0 / 6;

Region offset_rings(const Paths& rings, double distance, Pen& pen, int splits_left = most_splits);

Region finish_stages(const Region& begun, double distance, Pen& pen, int splits_left) {
  return offset_rings(overlay::rings_of(begun), distance - distance * first_stage, pen, splits_left);
}

Region offset_rings(const Paths& rings, double distance, Pen& pen, int splits_left) {
  pen.set_distance(distance);
  Overlay job;
  job.begin_layer(FillRule::positive);
  for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
    if (!closes_up(rings[ring], distance)) add_curve(pen.round_ring(rings[ring], distance < 0), job);
  }
  if (splits_left > 0 && pen.has_round_joins() && is_tangled(job.paths()))
    return finish_stages(offset_rings(rings, distance * first_stage, pen, splits_left - 1), distance, pen,
                         splits_left - 1);
  return job.finish();
}

/// So few are not worth a second pass.
constexpr std::size_t few_parts = 8;

/// How many it takes for the work on each to stay in the cache. The curves of polygons have several times their
/// points, and cross many times if the distance is longer than the edges.
std::size_t count_parts(const Region& valid, double distance) {
  constexpr std::size_t tangled_vertices_in_cache = 2000;
  const bool tangles = std::abs(distance) * static_cast<double>(valid.vertex_count()) > length(valid, as_given);
  return std::max(2 * valid.polygon_count() / overlay::polygons_in_cache,
                  tangles ? std::min(valid.vertex_count() / tangled_vertices_in_cache, valid.polygon_count()) : 0);
}

/// Polygons that are apart can be offset a part at a time.
Region offset_in_parts(const Region& valid, double distance, const Pen& pen, std::size_t parts) {
  const BoxIndex index(overlay::Polygons({&valid, 1}).boxes());
  const auto offset_part = [&](overlay::Members members) {
    Paths rings;
    for (const std::uint32_t member : members) {
      for (auto [ring, end] = valid.rings_of(member); ring < end; ++ring) rings.add(valid.closed_ring(ring));
    }
    Pen own = pen;
    return offset_rings(rings, distance, own);
  };
  return overlay::unite_parts(overlay::work_in_parts(index.spatial_order(), parts, offset_part));
}

Region offset_line(std::span<const Point> points, double distance, Pen& pen, int splits_left = most_splits) {
  pen.set_distance(distance);
  Paths line;
  line.add(points);
  Overlay job;
  job.begin_layer(FillRule::positive);
  if (line.points.size() > 3 && line.points.front() == line.points.back()) {
    add_curve(pen.round_ring(line.points, false), job);
    std::ranges::reverse(line.points);
    add_curve(pen.round_ring(line.points, false), job);
  } else {
    add_curve(pen.round_line(line.points), job);
  }
  if (splits_left > 0 && pen.is_all_round() && is_tangled(job.paths()))
    return finish_stages(offset_line(points, distance * first_stage, pen, splits_left - 1), distance, pen,
                         splits_left - 1);
  return job.finish();
}

/// Each line is offset by itself, so that `union_all` can spare the crossings that a crowd of them hides.
Region offset_parts(std::span<const Point> points, const Lines& lines, Region grown_region, double distance,
                    const OffsetOptions& options) {
  const Pen pen(distance, options);
  if (distance <= 0 || (points.empty() && lines.empty())) return grown_region;
  require_finite(points, "a point");
  std::vector<Region> parts(points.size() + lines.size());
  parallel_for(parts.size(), 64, [&](std::size_t begin, std::size_t end) {
    Pen own = pen;
    for (std::size_t part = begin; part < end; ++part) {
      if (part % 16 == 15) checkpoint();
      own.set_distance(distance);
      parts[part] = part < points.size() ? Region(own.round_line(points.subspan(part, 1)))
                                         : offset_line(lines[part - points.size()], distance, own);
    }
  });
  if (points.empty() && parts.size() == 1 && grown_region.empty()) return std::move(parts[0]);
  parts.push_back(std::move(grown_region));
  return union_all(parts);
}

}  // namespace

Region offset(const Region& region, double distance, const OffsetOptions& options) {
  Pen pen(distance, options);
  if (distance == 0) return repair(region);
  if (region.polygon_count() == 1) {
    Paths rings;
    overlay::add_oriented(region, 0, rings);
    return offset_rings(rings, distance, pen);
  }
  const Region valid = union_all({&region, 1});
  const std::size_t parts = count_parts(valid, distance);
  if (parts > few_parts) return offset_in_parts(valid, distance, pen, parts);
  return offset_rings(overlay::rings_of(valid), distance, pen);
}

Region offset(const Lines& lines, double distance, const OffsetOptions& options) {
  return offset_parts({}, lines, {}, distance, options);
}

Region offset(const Geometry& geometry, double distance, const OffsetOptions& options) {
  return offset_parts(geometry.points, geometry.lines, offset(geometry.region, distance, options), distance, options);
}

}  // namespace elbowroom
