// The free space as geometry. Only the blockers that have a part in its rim are united. What they leave of the window
// falls into faces, each of which is all free or all blocked.
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/convex.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/minkowski.hpp"
#include "elbowroom/validity.hpp"
#include "place/rim_search.hpp"

namespace elbowroom {
namespace {

/// What is thinner than this many roundings is a line.
constexpr double hair = 4;
/// Up to so many corners in its pieces, a shape is mostly quicker to sum with one polygon than to find their rim.
constexpr std::size_t most_summed_corners = 24;

double size_of(const Track& track) { return track.stretch.to - track.stretch.from; }

/// Joins tracks that lie on each other, within `width`, into lines and points.
void add_joined(std::vector<Track>& fits, double width, Geometry& geometry) {
  std::ranges::stable_sort(fits, std::greater(), size_of);
  std::vector<Box> boxes;
  boxes.reserve(fits.size());
  for (const Track& fit : fits) boxes.push_back(bounds(fit.ends()).grown(width));
  const BoxIndex index(boxes);
  std::vector<bool> taken(fits.size());
  std::vector<std::uint32_t> found;
  for (std::uint32_t seed = 0; seed < fits.size(); ++seed) {
    if (taken[seed]) continue;
    const Point heading = fits[seed].heading;
    Segment run = fits[seed].ends();
    const auto absorb = [&](Segment other) {
      if (dot(heading, other.to - other.from) < 0) std::swap(other.from, other.to);
      const auto off_line = [&](Point end) { return std::abs(cross(heading, end - run.from)) > width; };
      if (off_line(other.from) || off_line(other.to)) return false;
      if (dot(heading, other.from - run.to) > width || dot(heading, run.from - other.to) > width) return false;
      if (dot(heading, run.from - other.from) > width) run.from = other.from;
      if (dot(heading, other.to - run.to) > width) run.to = other.to;
      return true;
    };
    for (std::vector<std::uint32_t> open{seed}; !open.empty();) {
      index.query(boxes[open.back()], found);
      open.pop_back();
      for (const std::uint32_t other : found) {
        if (taken[other] || !absorb(fits[other].ends())) continue;
        taken[other] = true;
        open.push_back(other);
      }
    }
    if (distance(run.from, run.to) <= width) {
      geometry.points.push_back(run.at(0.5));
    } else {
      geometry.lines.add(std::array{std::min(run.from, run.to), std::max(run.from, run.to)});
    }
  }
  std::ranges::sort(geometry.points, [](Point a, Point b) { return a < b; });
}

class FreeSpace {
 public:
  FreeSpace(const Shape& shape, const Obstacles& obstacles, const FitOptions& options, const std::optional<Box>& window)
      : blockers_(shape, obstacles, options),
        window_(window.value_or(blockers_.extent().grown(blockers_.scale() / 4))) {
    if (window_.empty()) return;
    require_finite(std::array{window_.min, window_.max}, "the window");
    const Point origin =
        window_.contains(Point{}) ? Point{} : Point{std::round(window_.min.x), std::round(window_.min.y)};
    RimSearch rim(blockers_, origin);
    rim.visit_all(window_.shifted(-origin), [&](const Track& stretch, std::uint32_t blocker) {
      rounding_ = std::max(rounding_, blockers_.rounding());
      const Blockers::Source& source = blockers_.source(blocker);
      if (seen_.insert({source.obstacle.data(), source.piece.data()}).second)
        outlines_.emplace_back(blockers_.outline(blocker));
      keep_if_pinched(stretch, rim.nearby(), origin);
    });
    add_free_faces(difference(Region(window_), union_all(outlines_)));
  }

  [[nodiscard]] Region blocked() const { return difference(Region(window_), area_); }

  [[nodiscard]] Geometry geometry(double tolerance) {
    ObstacleList list;
    list.add(area_);
    const Obstacles area(std::move(list));
    const double width = std::max(tolerance, 2 * hair * rounding_);
    // Sharp corners of the area are pinched too, and so is what lies a wide tolerance behind its edge. Any other long
    // fit is a slot, even where rounding has drawn the area out into it as a whisker.
    const double longest = tolerance > rounding_ ? infinity : 0x1p20 * rounding_;
    std::erase_if(pinched_, [&](const Track& fit) {
      const Shape speck(Box{{}, {}}.grown(width));
      const auto beside_area = [&](double share) { return area.index().overlaps(speck, fit.ends().at(share)); };
      return size_of(fit) <= longest && beside_area(0) && beside_area(0.5) && beside_area(1);
    });
    Geometry result{.region = area_};
    add_joined(pinched_, width, result);
    return result;
  }

 private:
  /// An exact fit is a part of the rim with no room beside it.
  void keep_if_pinched(const Track& stretch, const CollisionSpace& nearby, Point origin) {
    const double rounding = blockers_.rounding();
    const auto keep = [&](Stretch part) { pinched_.push_back({stretch.origin + origin, stretch.heading, part}); };
    if (size_of(stretch) <= hair * rounding) return keep(stretch.stretch);
    const Point aside = perpendicular(stretch.heading) * (-hair * rounding);
    cuts_.clear();
    nearby.cut({stretch.origin + aside, stretch.heading, stretch.stretch}, rounding, cuts_);
    for (const Cut& cut : cuts_)
      keep({std::max(cut.touching.from, stretch.stretch.from), std::min(cut.touching.to, stretch.stretch.to)});
  }

  void add_free_faces(const Region& faces) {
    for (std::size_t index = 0; index < faces.polygon_count(); ++index) {
      const Region face = faces.polygon(index);
      const std::optional<Point> inside = interior_point(face);
      if (!inside || area(face, as_given) <= rounding_ * length(face, as_given) || blockers_.swallowed(*inside))
        continue;
      blockers_.build(*inside, {{}, {}});
      if (!blockers_.space().deepest({}, blockers_.rounding())) area_.add(face);
    }
  }

  Blockers blockers_;
  Box window_;
  double rounding_ = 0;
  std::set<std::pair<const Point*, const Point*>> seen_;
  std::vector<Region> outlines_;
  std::vector<Track> pinched_;
  std::vector<Cut> cuts_;
  Region area_;
};

/// The obstacles as a region, if they are the edges of one valid polygon with no radius. Else it is empty.
Region lone_polygon(const ObstacleIndex& obstacles) {
  if (!obstacles.is_one_area() || obstacles.traits(0).radius != 0) return {};
  Region polygon;
  const Point* start = obstacles.corners(0).data();
  for (std::uint32_t part = 0; part < obstacles.size(); ++part) {
    const Point* last = &obstacles.corners(part).back();
    if (part + 1 < obstacles.size() && obstacles.corners(part + 1).data() == last) continue;
    const std::span ring(std::exchange(start, last + 1), last + 1);
    polygon.empty() ? polygon.add_polygon(ring) : polygon.add_hole(ring);
  }
  return is_valid(polygon) ? polygon : Region();
}

Region turned_about(const Shape& shape) {
  std::vector<Region> pieces;
  for (std::size_t piece = 0; piece < shape.size(); ++piece)
    pieces.emplace_back(to_points(shape.piece(piece), [](Point corner) { return Point{} - corner; }));
  return union_all(pieces);
}

/// The part of `guide` that a stretch stands for. `marks` are the distances to its points.
std::vector<Point> part_of(std::span<const Point> guide, std::span<const double> marks, const Stretch& stretch) {
  const auto after = [&](double at) {
    return static_cast<std::size_t>(std::ranges::upper_bound(marks, at) - marks.begin());
  };
  const auto point_at = [&](double at) {
    const std::size_t next = after(at);
    if (next == guide.size()) return guide.back();
    return guide[next - 1] + unit(guide[next] - guide[next - 1]) * (at - marks[next - 1]);
  };
  std::vector<Point> part{point_at(stretch.from)};
  for (std::size_t i = after(stretch.from); i < after(stretch.to); ++i) part.push_back(guide[i]);
  part.push_back(point_at(stretch.to));
  part.erase(std::unique(part.begin(), part.end()), part.end());
  return part;
}

}  // namespace

Geometry free_space(const Shape& shape, const Obstacles& obstacles, const FitOptions& options,
                    const std::optional<Box>& window) {
  return FreeSpace(shape, obstacles, options, window).geometry(options.tolerance.value_or(0));
}

Region collision_space(const Shape& shape, const Obstacles& obstacles, const FitOptions& options,
                       const std::optional<Box>& window) {
  const bool is_plain = !window && !options.inside && !options.tolerance && options.clearance == 0;
  if (is_plain && shape.corners().size() <= most_summed_corners) {
    const Region polygon = lone_polygon(obstacles.index());
    if (Region sum = polygon.empty() ? Region() : minkowski_sum(polygon, turned_about(shape)); !sum.empty()) return sum;
  }
  return FreeSpace(shape, obstacles, options, window).blocked();
}

Geometry free_parts(const Shape& shape, const Obstacles& obstacles, const Lines& guide, const FitOptions& options) {
  Geometry parts;
  for (std::size_t line = 0; line < guide.size(); ++line) {
    const std::span<const Point> points = guide[line];
    std::vector<double> marks{0};
    for (std::size_t i = 1; i < points.size(); ++i) marks.push_back(marks.back() + distance(points[i - 1], points[i]));
    for (const Stretch& stretch : free_stretches(shape, obstacles, points, options)) {
      const std::vector<Point> part = part_of(points, marks, stretch);
      if (part.size() == 1) {
        parts.points.push_back(part[0]);
      } else {
        parts.lines.add(part);
      }
    }
  }
  return parts;
}

}  // namespace elbowroom
