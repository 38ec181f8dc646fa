#include "drawing/guided.hpp"

#include <algorithm>
#include <cmath>

#include "elbowroom/error.hpp"
#include "place/obstacle_index.hpp"

namespace elbowroom {
namespace {

double diagonal(const Box& box) { return distance(box.min, box.max); }

Box bounds(const Figure& figure) {
  Box box;
  for (const std::vector<Point>& path : figure.paths) box.add(elbowroom::bounds(path));
  return box;
}

/// The frame of one edge of a guide: x runs along it from its start, and y to its left.
struct EdgeFrame {
  Point origin;
  Point heading;

  [[nodiscard]] Point step_of(Point step) const { return {dot(step, heading), cross(heading, step)}; }
  [[nodiscard]] Point in_world(Point local) const {
    return origin + (heading * local.x + perpendicular(heading) * local.y);
  }
};

/// How a guide goes on past one end of an edge, for as long as it stays nearly straight.
struct Overhang {
  double length = 0;
  double rise = 0;  // to the edge's left, by which a label that hangs over must stand further off
};

/// Follows `path` from `corner`, forwards if `way` is 1 and backwards if -1, for `wanted` at most.
Overhang overhang(std::span<const Point> path, std::ptrdiff_t corner, int way, const EdgeFrame& frame, double wanted,
                  double widest_bend) {
  Overhang found;
  Point last;
  for (std::ptrdiff_t at = corner + way; at >= 0 && at < std::ssize(path) && found.length < wanted; at += way) {
    Point next = frame.step_of(path[at] - path[corner]);
    next.x *= way;
    if (next.x <= last.x) break;
    if (next.x > wanted) next = {wanted, last.y + (next.y - last.y) * (wanted - last.x) / (next.x - last.x)};
    if (std::abs(next.y) > widest_bend) break;
    found = {next.x, std::max(found.rise, next.y)};
    last = next;
  }
  return found;
}

/// Where the origin of `shape` can run beside one edge of `path`, `gap` away, in order. The shape's middle stays
/// beside the edge, and its ends beside the guide, so that it can follow a curve of short edges but not turn a corner.
std::vector<Segment> tracks_beside(std::span<const Point> path, std::ptrdiff_t edge, const Shape& shape, double gap) {
  const EdgeFrame frame{path[edge], unit(path[edge + 1] - path[edge])};
  Box extent;
  for (const Point corner : shape.corners()) extent.add(frame.step_of(corner));
  const double size = distance(path[edge], path[edge + 1]);
  const double half = extent.width() / 2;
  const Overhang behind = overhang(path, edge, -1, frame, half, extent.height() / 2);
  const Overhang ahead = overhang(path, edge + 1, 1, frame, half, extent.height() / 2);

  const double first = half - behind.length;
  const double last = size - half + ahead.length;
  if (first > last) return {};
  std::vector<double> stops{first, std::clamp(half, first, last), std::clamp(size - half, first, last), last};
  std::ranges::sort(stops);
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
  if (stops.size() == 1) stops.push_back(last);

  std::vector<Segment> tracks;
  for (std::size_t index = 0; index + 1 < stops.size(); ++index) {
    const double from = stops[index];
    const double to = stops[index + 1];
    const double rise = std::max(from < half ? behind.rise : 0, to > size - half ? ahead.rise : 0);
    const Point offset{-extent.centre().x, gap + rise - extent.min.y};
    tracks.push_back({frame.in_world(offset + Point{from, 0}), frame.in_world(offset + Point{to, 0})});
  }
  return tracks;
}

std::optional<Point> first_on_track(const Shape& shape, const Segment& track, const Guide& guide,
                                    const Obstacles& obstacles, const FitOptions& options) {
  const Point heading = unit(track.to - track.from);
  for (const Stretch& stretch : free_stretches(shape, guide.ink, std::array{track.from, track.to}, options)) {
    const Point ends[] = {track.from + heading * stretch.from, track.from + heading * stretch.to};
    if (const std::optional<Point> position = first_free(shape, obstacles, ends, options)) return position;
  }
  return std::nullopt;
}

double readable_angle(Point heading) {
  return angle_of(heading.x > 0 || (heading.x == 0 && heading.y > 0) ? heading : Point{} - heading);
}

struct Lamina {
  const Guide* guide = nullptr;
  double area = 0;
  Point centroid;
};

/// Of the guide's shell.
Lamina lamina_of(const Guide& guide) {
  const std::vector<Point>& shell = guide.figure.paths[0];
  double twice_area = 0;
  Point moment;
  for (std::size_t index = 1; index + 1 < shell.size(); ++index) {
    const Point a = shell[index] - shell[0];
    const Point b = shell[index + 1] - shell[0];
    twice_area += cross(a, b);
    moment = moment + (a + b) * cross(a, b);
  }
  const Box box = elbowroom::bounds(shell);
  const Point centroid = shell[0] + moment / (3 * twice_area);
  return {&guide, std::abs(twice_area) / 2, box.contains(centroid) ? centroid : box.centre()};
}

/// All of `frame` that is not inside the guide.
ObstacleList outside_of(const Guide& guide, const Box& frame) {
  const Point corners[] = {frame.min, {frame.max.x, frame.min.y}, frame.max, {frame.min.x, frame.max.y}};
  std::vector<std::span<const Point>> rings(guide.figure.paths.begin(), guide.figure.paths.end());
  rings.emplace_back(corners);
  ObstacleList list;
  list.add_area(rings, {.radius = guide.radius});
  return list;
}

std::optional<Point> nearest_inside(const Shape& shape, Point target, const Guide& guide, const Obstacles& obstacles,
                                    const FitOptions& options) {
  const double margin = diagonal(elbowroom::bounds(shape.corners())) + 2 * options.clearance;
  Box range = bounds(guide.figure);
  const Box window = range.grown(margin);
  range.add(target);
  const Box frame = range.grown(diagonal(range) + margin);

  // To copy only the parts nearby keeps the cost of a label from growing with the drawing.
  const ObstacleIndex& index = obstacles.index();
  ObstacleList nearby = outside_of(guide, frame);
  std::vector<std::uint32_t> parts;
  index.find(window, parts);
  for (const std::uint32_t part : parts) {
    if (index.corners(part).size() > 2) {
      nearby.add_area(index.corners(part), index.traits(part));
    } else {
      nearby.add_line(index.corners(part), index.traits(part));
    }
  }
  const auto position = nearest_free(shape, Obstacles(std::move(nearby)), target, diagonal(range), options);
  if (!position || !index.swallows(shape, *position)) return position;

  // That copy had only the edges of a concave filled area, and the place is within one.
  Obstacles all = obstacles;
  all.add(outside_of(guide, frame));
  return nearest_free(shape, all, target, diagonal(range), options);
}

}  // namespace

Spot spot_along(const Stamp& stamp, std::span<const Guide> guides, std::optional<double> angle, double clearance,
                const Obstacles& obstacles) {
  std::optional<Stance> wanted;
  for (const Guide& guide : guides) {
    for (const std::vector<Point>& path : guide.figure.paths) {
      for (std::ptrdiff_t edge = 0; edge + 1 < std::ssize(path); ++edge) {
        const double turn = angle.value_or(readable_angle(path[edge + 1] - path[edge]));
        const Shape shape = stamp.shape(turn);
        // The drawing's own copy of a curve is flattened in its own way, and may stick out a little further.
        const double height = guide.radius > 0 ? distance(shape.corners()[1], shape.corners()[2]) : 0;
        for (const double slack : {0.02, 0.1}) {
          for (const Segment& track : tracks_beside(path, edge, shape, clearance + guide.radius + slack * height)) {
            const std::optional<Point> position = first_on_track(shape, track, guide, obstacles, {clearance});
            if (position) return {{*position, turn}};
            if (!wanted) wanted = Stance{track.from, turn};
          }
          if (guide.radius == 0) break;
        }
      }
    }
  }
  if (wanted) return {*wanted, "there is no free stretch long enough on the left of its guide"};
  return {{guides[0].figure.paths[0][0]}, "its guide has no straight or gently curved part as long as the label"};
}

Spot spot_inside(const Stamp& stamp, std::span<const Guide> guides, std::optional<Point> target, double angle,
                 double clearance, const Obstacles& obstacles) {
  std::vector<Lamina> laminas;
  for (const Guide& guide : guides) {
    if (guide.figure.kind == Figure::Kind::polygon) laminas.push_back(lamina_of(guide));
  }
  if (laminas.empty()) throw Error("inside needs a closed shape, and this line is open");
  // The shape that holds the target is the one that is meant, whatever its size.
  const auto rank = [&](const Lamina& lamina) {
    return std::pair(target && bounds(lamina.guide->figure).contains(*target), lamina.area);
  };
  std::ranges::stable_sort(laminas, std::greater(), rank);

  const Shape shape = stamp.shape(angle);
  for (const Lamina& lamina : laminas) {
    const auto position =
        nearest_inside(shape, target.value_or(lamina.centroid), *lamina.guide, obstacles, {clearance});
    if (position) return {{*position, angle}};
  }
  return {{target.value_or(laminas[0].centroid), angle}, "there is no free spot large enough inside its shape"};
}

}  // namespace elbowroom
