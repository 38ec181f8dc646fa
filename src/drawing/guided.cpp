#include "drawing/guided.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "elbowroom/booleans.hpp"
#include "elbowroom/collision.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/offset.hpp"

namespace elbowroom {
namespace {

constexpr double most_repeats = 100'000;
/// How far to each side of its tracks a label's collision space is shown, in heights.
constexpr double explained_width = 4;
/// So many labels go into a whole shape, and then into each tile of it, before that is quartered.
constexpr int labels_a_shape = 16;
constexpr int labels_a_tile = 8;
/// Of the labels that found no room somewhere, so many of the latest are remembered.
constexpr std::size_t most_remembered = 256;

Lines rings_of(const Region& region) {
  Lines rings;
  for (std::size_t ring = 0; ring < region.ring_count(); ++ring) rings.add(region.closed_ring(ring));
  return rings;
}

void append(const Lines& more, Lines& lines) {
  for (std::size_t line = 0; line < more.size(); ++line) lines.add(more[line]);
}

/// The frame of one edge of a guide: x runs along it from its start, and y to the label's side.
struct EdgeFrame {
  Point origin;
  Point heading;
  Point outwards;

  [[nodiscard]] Point step_of(Point step) const { return {dot(step, heading), dot(step, outwards)}; }
  [[nodiscard]] Point in_world(Point local) const { return origin + (heading * local.x + outwards * local.y); }
};

/// How a guide goes on past one end of an edge, for as long as it stays nearly straight.
struct Overhang {
  double length = 0;
  double rise = 0;  // to the label's side, by which a label that hangs over must stand further off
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

/// A straight run of a label's origin, parallel to an edge of its guide.
struct Run {
  Point beside_start;  // where the origin is when the label's middle is beside the start of the edge
  Point heading;
  Stretch stretch;

  [[nodiscard]] Point at(double along) const { return beside_start + heading * along; }
};

/// Where the origin of `shape` can run on one side of an edge of `path`, `gap` away, in order. The shape's middle stays
/// beside the edge, and its ends beside the guide, so that it can follow a curve of short edges but not turn a corner.
std::vector<Run> runs_beside(std::span<const Point> path, std::ptrdiff_t edge, Side side, const Shape& shape,
                             double gap) {
  const Point heading = unit(path[edge + 1] - path[edge]);
  const EdgeFrame frame{path[edge], heading, perpendicular(side == Side::left ? heading : -heading)};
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

  std::vector<Run> runs;
  for (std::size_t index = 0; index + 1 < stops.size(); ++index) {
    const double from = stops[index];
    const double to = stops[index + 1];
    const double rise = std::max(from < half ? behind.rise : 0, to > size - half ? ahead.rise : 0);
    const Point offset{-extent.centre().x, gap + rise - extent.min.y};
    runs.push_back({frame.in_world(offset), heading, {from, to}});
  }
  return runs;
}

double readable_angle(Point heading) {
  return angle_of(heading.x > 0 || (heading.x == 0 && heading.y > 0) ? heading : Point{} - heading);
}

/// A label beside one edge of a guide. Distances are those of its middle, from the start of the edge.
class Beside {
 public:
  struct Place {
    Point position;
    double along;
  };

  Beside(const Seeker& seeker, const Guide& guide, std::span<const Point> path, std::ptrdiff_t edge)
      : seeker_(seeker),
        guide_(guide),
        angle_(seeker.label.angle.value_or(readable_angle(path[edge + 1] - path[edge]))),
        shape_(seeker.stamp.shape(angle_)),
        fit_{.clearance = seeker.clearance} {
    const Side wanted = seeker.label.side.value_or(Side::left);
    for (const Side side : {Side::left, Side::right}) {
      if (wanted != side && wanted != Side::either) continue;
      std::vector<Run>& runs = sides_.emplace_back();
      // The drawing's own copy of a curve is flattened in its own way, and may stick out a little further.
      for (const double slack : {0.02, 0.1}) {
        const double gap = seeker.clearance + (guide.radius > 0 ? guide.radius + slack * seeker.stamp.height() : 0);
        std::ranges::copy(runs_beside(path, edge, side, shape_, gap), std::back_inserter(runs));
        if (guide.radius == 0) break;
      }
    }
  }

  [[nodiscard]] double angle() const { return angle_; }

  /// Where it would stand if nothing were in the way.
  [[nodiscard]] std::optional<Stance> wanted() const {
    for (const std::vector<Run>& runs : sides_) {
      if (!runs.empty()) return Stance{runs[0].at(runs[0].stretch.from), angle_};
    }
    return std::nullopt;
  }

  /// The left wins a tie.
  [[nodiscard]] std::optional<Place> first_from(double earliest) const {
    std::optional<Place> first;
    for (const std::vector<Run>& runs : sides_) {
      const std::optional<Place> place = first_on(runs, earliest);
      if (place && (!first || place->along < first->along - seeker_.stamp.height() / 1000)) first = place;
    }
    return first;
  }

  void explain(Explanation& explanation) const {
    Lines tracks;
    for (const std::vector<Run>& runs : sides_) {
      for (const Run& run : runs) {
        tracks.add(std::array{run.at(run.stretch.from), run.at(run.stretch.to)});
        for (const std::array<Point, 2>& ends : clear_of_guide(run, 0)) {
          for (const auto [from, to] : free_stretches(shape_, seeker_.obstacles, ends, fit_)) {
            explanation.free_stretches.add(std::array{ends[0] + run.heading * from, ends[0] + run.heading * to});
          }
        }
      }
    }
    const double height = seeker_.stamp.height();
    const Region band = offset(tracks, explained_width * height, {.cap = Cap::flat});
    if (band.empty()) return;
    const Region blocked = collision_space(shape_, seeker_.obstacles, fit_, band.bounds().grown(height));
    append(intersection(rings_of(blocked), band), explanation.collision_space);
  }

 private:
  /// The parts of a run, from `earliest` on, where the label keeps its clearance from the guide itself.
  [[nodiscard]] std::vector<std::array<Point, 2>> clear_of_guide(const Run& run, double earliest) const {
    std::vector<std::array<Point, 2>> parts;
    if (earliest > run.stretch.to) return parts;
    const Point ends[] = {run.at(std::max(run.stretch.from, earliest)), run.at(run.stretch.to)};
    for (const auto [from, to] : free_stretches(shape_, guide_.ink, ends, fit_)) {
      parts.push_back({ends[0] + run.heading * from, ends[0] + run.heading * to});
    }
    return parts;
  }

  [[nodiscard]] std::optional<Place> first_on(std::span<const Run> runs, double earliest) const {
    for (const Run& run : runs) {
      for (const std::array<Point, 2>& ends : clear_of_guide(run, earliest)) {
        const std::optional<Point> position = first_free(shape_, seeker_.obstacles, ends, fit_);
        if (position) return Place{*position, dot(*position - run.beside_start, run.heading)};
      }
    }
    return std::nullopt;
  }

  const Seeker& seeker_;
  const Guide& guide_;
  double angle_;
  Shape shape_;
  FitOptions fit_;
  std::vector<std::vector<Run>> sides_;
};

void explain_along(const Seeker& seeker, const Guide& guide, std::span<const Point> path) {
  seeker.explanation->guides.add(path);
  for (std::ptrdiff_t edge = 0; edge + 1 < std::ssize(path); ++edge) {
    Beside(seeker, guide, path, edge).explain(*seeker.explanation);
  }
}

/// From the middle of one copy to that of the next. Infinite for a label that does not repeat.
double repeat_of(const Seeker& seeker, std::span<const Guide> guides) {
  if (!seeker.label.repeat) return infinity;
  const double repeat = seeker.label.repeat->for_height(seeker.stamp.height());
  double total = 0;
  for (const Guide& guide : guides) {
    for (const std::vector<Point>& path : guide.figure.paths) total += length(Lines(path));
  }
  if (total > most_repeats * repeat) {
    throw Error(
        fmt::format("a repeat of {} on a guide {:.6g} long asks for more than {} labels", repeat, total, most_repeats));
  }
  return repeat;
}

std::string_view no_stretch_on(Side side) {
  if (side == Side::either) return "there is no free stretch long enough on either side of its guide";
  return side == Side::left ? "there is no free stretch long enough on the left of its guide"
                            : "there is no free stretch long enough on the right of its guide";
}

/// The place in `free` that is furthest from its edge, to within a few percent. Among equals, the nearest to `middle`.
std::optional<Pole> roomiest(const Geometry& free, Point middle) {
  constexpr double precision = 0.02;
  const std::optional<Pole> pole = pole_of_inaccessibility(free.region, precision, as_given);
  if (!pole) {
    // An exact fit.
    if (!free.lines.empty()) return Pole{Segment{free.lines[0][0], free.lines[0][1]}.at(0.5), 0};
    return free.points.empty() ? std::nullopt : std::optional(Pole{free.points[0], 0});
  }
  const Geometry best{.region = offset(free.region, -(1 - precision) * pole->distance)};
  const Closest nearest = closest(best, Geometry{.points = {middle}}, as_given);
  return Pole{nearest.distance < distance(pole->point, middle) ? nearest.on_a : pole->point, pole->distance};
}

Point middle_of(const Region& area) { return centroid(area).value_or(area.bounds().centre()); }

void explain_inside(const Region& area, const Region& free, Explanation& explanation) {
  append(rings_of(area), explanation.guides);
  append(rings_of(free), explanation.collision_space);
  explanation.free_space.add(free);
}

bool rules_out(std::span<const Need> misfits, const Need& need) {
  return std::ranges::any_of(misfits, [&](const Need& misfit) { return misfit.is_within(need); });
}

template <class Record>
void remember(Record record, std::vector<Record>& records) {
  if (records.size() == most_remembered) records.erase(records.begin());
  records.push_back(std::move(record));
}

}  // namespace

Need::Need(const Shape& shape, double margin)
    : corners(shape.corners().begin(), shape.corners().end()),
      convex(shape.size() == 1 ? Region(corners) : Region()),
      clearance(margin) {}

bool Need::is_within(const Need& other) const {
  const auto holds = [&](Point point) { return locate(other.convex, point) != Location::outside; };
  return clearance <= other.clearance && (corners == other.corners || std::ranges::all_of(corners, holds));
}

GuideFiller::Passed::Passed(const Seeker& seeker)
    : need(seeker.stamp.shape(0), seeker.clearance),
      height(bounds(need.corners).height()),
      side(seeker.label.side.value_or(Side::left)),
      angle(seeker.label.angle) {}

bool GuideFiller::Passed::speaks_for(const Passed& other) const {
  return height == other.height && need.clearance == other.need.clearance && side == other.side &&
         angle == other.angle && need.is_within(other.need);
}

void GuideFiller::note(Passed label, const Mark& mark) {
  label.mark = mark;
  std::erase_if(passed_, [&](const Passed& earlier) { return earlier.mark <= mark && label.speaks_for(earlier); });
  remember(std::move(label), passed_);
}

void GuideFiller::place(const Seeker& seeker, const std::function<void(const Spot&)>& take) {
  const double repeat = repeat_of(seeker, guides_);
  bool placed = false;
  const Passed own(seeker);
  Mark at;
  for (const Passed& earlier : passed_) {
    // An explanation shows the guides that were passed, too.
    if (seeker.explanation == nullptr && at < earlier.mark && earlier.speaks_for(own)) at = earlier.mark;
  }
  for (; at.guide < guides_.size(); at = {at.guide + 1}) {
    const Guide& guide = guides_[at.guide];
    for (; at.path < guide.figure.paths.size(); at = {at.guide, at.path + 1}) {
      const std::vector<Point>& path = guide.figure.paths[at.path];
      if (seeker.explanation != nullptr) explain_along(seeker, guide, path);
      for (; at.edge + 1 < std::ssize(path); ++at.edge) {
        const Beside beside(seeker, guide, path, at.edge);
        while (const std::optional<Beside::Place> place = beside.first_from(at.along)) {
          take({{place->position, beside.angle()}});
          at.along = std::max(place->along, at.along);
          if (!std::exchange(placed, true)) note(own, at);
          if (repeat == infinity) return;
          at.along += repeat;
        }
        at.along = std::max(at.along - distance(path[at.edge], path[at.edge + 1]), 0.0);
      }
    }
  }
  if (placed) return;
  note(own, at);
  take(spot_without_room(seeker));
}

Spot GuideFiller::spot_without_room(const Seeker& seeker) const {
  for (const Guide& guide : guides_) {
    for (const std::vector<Point>& path : guide.figure.paths) {
      for (std::ptrdiff_t edge = 0; edge + 1 < std::ssize(path); ++edge) {
        if (const std::optional<Stance> wanted = Beside(seeker, guide, path, edge).wanted())
          return {*wanted, no_stretch_on(seeker.label.side.value_or(Side::left))};
      }
    }
  }
  return {{guides_[0].figure.paths[0][0]}, "its guide has no straight or gently curved part as long as the label"};
}

std::optional<Point> AreaFiller::place(const Seeker& seeker, const Shape& shape) {
  const Need need(shape, seeker.clearance);
  if (rules_out(misfits_, need)) return std::nullopt;
  if (!container_) {
    container_.emplace(area_);
    middle_ = middle_of(area_);
  }
  const FitOptions fit{.clearance = seeker.clearance, .inside = container_};
  if (seeker.explanation != nullptr)
    explain_inside(area_, free_space(shape, seeker.obstacles, fit).region, *seeker.explanation);
  const std::optional<Point> position = seeker.label.at
                                            ? nearest_free(shape, seeker.obstacles, *seeker.label.at, infinity, fit)
                                            : place_in_tiles(seeker, shape, fit);
  if (!position) remember(need, misfits_);
  return position;
}

std::optional<Point> AreaFiller::place_in_tiles(const Seeker& seeker, const Shape& shape, const FitOptions& fit) {
  const Need need(shape, seeker.clearance);
  for (auto next = tiles_.begin(); next != tiles_.end();) {
    const auto entry = next++;
    if (rules_out(entry->second.misfits, need)) continue;
    const double last_room = entry->first;
    Tile tile = std::move(tiles_.extract(entry).mapped());
    // The side of a window counts as a wall, so it has to stand well back.
    std::optional<Box> window = tile.window;
    if (window) window = window->grown(std::min(last_room, std::max(window->width(), window->height())));
    const std::optional<Pole> best = roomiest(free_space(shape, seeker.obstacles, fit, window), middle_);
    if (best) {
      ++tile.labels;
      put_back(std::move(tile), best->distance);
      return best->point;
    }
    remember(need, tile.misfits);
    tiles_.emplace(0, std::move(tile));
  }
  return std::nullopt;
}

void AreaFiller::put_back(Tile tile, double room) {
  if (tile.labels < (tile.window ? labels_a_tile : labels_a_shape)) {
    tiles_.emplace(room, std::move(tile));
    return;
  }
  const Box whole = tile.window.value_or(area_.bounds());
  for (const double x : {whole.min.x, whole.max.x}) {
    for (const double y : {whole.min.y, whole.max.y})
      tiles_.emplace(room, Tile{bounds(Segment{whole.centre(), {x, y}}), tile.labels / 4, tile.misfits});
  }
}

Spot spot_inside(const Seeker& seeker, std::span<AreaFiller* const> areas) {
  const std::optional<Point>& target = seeker.label.at;
  std::vector<AreaFiller*> order(areas.begin(), areas.end());
  // The shape that holds the target is the one that is meant, whatever its size.
  if (target) {
    std::ranges::stable_partition(order, [&](const AreaFiller* filler) {
      return filler->area().bounds().contains(*target) && locate(filler->area(), *target) != Location::outside;
    });
  }
  const double angle = seeker.label.angle.value_or(0);
  const Shape shape = seeker.stamp.shape(angle);
  for (AreaFiller* filler : order) {
    if (const std::optional<Point> position = filler->place(seeker, shape)) return {{*position, angle}};
  }
  return {{target.value_or(middle_of(order[0]->area())), angle}, "there is no free spot large enough inside its shape"};
}

}  // namespace elbowroom
