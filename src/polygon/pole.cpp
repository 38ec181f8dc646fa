// Branch and bound on a quadtree, as in Mapbox's polylabel. A cell sees the outline only as finely as its own size
// calls for, and hands its children only the parts that can be nearest to them. It is also bounded by pairs of edges,
// which ends the search along a corridor of even width early.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/projector.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"

namespace elbowroom {
namespace {

constexpr std::array<Point, 4> diagonals{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr std::size_t most_cells = 4096;
constexpr int most_levels = 54;
constexpr double rounding = 0x1p-50;

double squared(Point step) { return dot(step, step); }

/// Consecutive edges of a ring. They and their chord are within `spread` of each other, so it stands in for them.
struct Arc {
  Projector chord;
  double spread = 0;
  std::uint32_t halves = 0;  ///< Where its two halves are, unless it is one edge.

  [[nodiscard]] double distance_from(Point point) const { return std::sqrt(squared(chord.step_from(point))); }
};

/// An arc, as seen from some point.
struct Sighting {
  const Arc* arc;
  Point step;
  double gap;
};

struct Cell {
  Point centre;
  double depth = 0;           ///< The centre is at least so far from the rings. Negative outside.
  double limit = 0;           ///< The greatest depth that any point of the cell can have.
  double reach = infinity;    ///< And the centre is at most so far from the rings.
  std::size_t first_arc = 0;  ///< In the list of its level.
  std::size_t arc_count = 0;
};

/// It works about the middle of the region, scaled by a power of two to fit between -1 and 1.
class Search {
 public:
  Search(const Region& region, Point start, double precision)
      : region_(region), middle_(region.bounds().centre()), precision_(precision) {
    const int exponent = std::ilogb(magnitude(region.bounds().shifted(-middle_))) + 1;
    shrink_ = {std::ldexp(1.0, -exponent / 2), std::ldexp(1.0, exponent / 2 - exponent)};
    if (region.vertex_count() > 64) locator_.emplace(region);
    arcs_.reserve(2 * region.vertex_count());
    arcs_.resize(region.ring_count(), {Projector({})});
    for (std::size_t ring = 0; ring < region.ring_count(); ++ring) {
      const Arc whole = arc_along(region.closed_ring(ring));
      arcs_[ring] = whole;
    }
    best_ = {start, depth_at(start)};
  }

  Pole run() {
    std::vector<Cell> cells{{.arc_count = region_.ring_count()}};
    std::vector<Cell> children;
    for (std::size_t ring = 0; ring < region_.ring_count(); ++ring) listed_.push_back(&arcs_[ring]);
    double half_side = 0.5;
    for (int level = 0; level < most_levels && !cells.empty(); ++level, half_side /= 2) {
      for (const Cell& cell : cells) {
        for (const Point diagonal : diagonals) add_child(cell, cell.centre + diagonal * half_side, half_side, children);
      }
      keep_promising(children);
      cells.swap(children);
      listed_.swap(listed_next_);
      children.clear();
      listed_next_.clear();
    }
    for (const Cell& cell : cells) give_up(cell);
    const double depth = depth_at(best_.point);
    return {best_.point, depth / shrink_[0] / shrink_[1], std::max(best_.limit, depth) / shrink_[0] / shrink_[1]};
  }

 private:
  [[nodiscard]] Point to_local(Point point) const { return (point - middle_) * shrink_[0] * shrink_[1]; }
  [[nodiscard]] bool is_inside(Point point) const {
    return (locator_ ? locator_->locate(point) : locate(region_, point)) == Location::inside;
  }

  Arc arc_along(std::span<const Point> path) {
    Arc arc{Projector({to_local(path.front()), to_local(path.back())})};
    if (path.size() == 2) return arc;
    const std::size_t middle = path.size() / 2;
    const std::array halves{arc_along(path.first(middle + 1)), arc_along(path.subspan(middle))};
    arc.spread = arc.distance_from(to_local(path[middle])) + std::max(halves[0].spread, halves[1].spread) + rounding;
    arc.halves = static_cast<std::uint32_t>(arcs_.size());
    for (const Arc& half : halves) arcs_.push_back(half);
    return arc;
  }

  /// Lists those parts of `arc` that may come within `margin` of being nearest, each with a spread of `fineness` at
  /// most. The nearest is at most `reach_` away.
  void sight(const Arc& arc, const Point& point, double fineness, double margin) {
    const Point step = arc.chord.step_from(point);
    const double farthest = reach_ + margin + arc.spread + 4 * rounding;
    if (squared(step) > farthest * farthest) return;
    const double gap = std::sqrt(squared(step));
    reach_ = std::min(reach_, gap + arc.spread);
    // One that cannot be the nearest here is left for a smaller cell to split.
    if (arc.spread <= fineness || (margin > 0 && gap - arc.spread > reach_)) return seen_.push_back({&arc, step, gap});
    for (const std::uint32_t half : {arc.halves, arc.halves + 1}) sight(arcs_[half], point, fineness, margin);
  }

  double depth_at(Point place) {
    reach_ = infinity;
    // A rough look first spares the exact one most of the arcs.
    for (const double fineness : {0.1, 0.0}) {
      seen_.clear();
      for (std::size_t ring = 0; ring < region_.ring_count(); ++ring) sight(arcs_[ring], to_local(place), fineness, 0);
    }
    // A square may have underflowed.
    return length(nearest_to({}).step);
  }

  [[nodiscard]] const Sighting& nearest_to(Point wanted) const {
    std::size_t best = 0;
    double least = infinity;
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      const double miss = squared(seen_[i].step - wanted);
      best += (i - best) * static_cast<std::size_t>(miss < least);  // a branch here could not be guessed
      least = std::min(least, miss);
    }
    return seen_[best];
  }

  /// One of its edges that is about as near to `point` as any.
  [[nodiscard]] const Arc& edge_of(const Arc* arc, Point point) const {
    while (arc->spread > 0) {
      const Arc* const halves = &arcs_[arc->halves];
      arc = halves +
            static_cast<int>(squared(halves[1].chord.step_from(point)) < squared(halves[0].chord.step_from(point)));
    }
    return *arc;
  }

  void add_child(const Cell& parent, Point centre, double half_side, std::vector<Cell>& children) {
    const double radius = half_side * 1.4143;
    seen_.clear();
    reach_ = parent.reach + radius;
    for (const Arc* arc : std::span(listed_).subspan(parent.first_arc, parent.arc_count))
      sight(*arc, centre, radius / 4, 2 * radius);
    double clear = infinity;
    for (const Sighting& one : seen_) clear = std::min(clear, one.gap - one.arc->spread);
    clear = std::max(clear, 0.0);

    const Point place = middle_ + centre / shrink_[0] / shrink_[1];
    // Where no edge can lie between it and its parent's centre, it is on the same side.
    const bool inside = std::abs(parent.depth) > radius ? parent.depth > 0 : is_inside(place);
    Cell cell{centre, inside ? clear : -clear, (inside ? reach_ : -clear) + radius, reach_, listed_next_.size()};
    if (cell.depth > best_.distance && is_inside(place)) best_ = {place, clear, best_.limit};
    if (is_promising(cell)) cell.limit = std::min(cell.limit, limit_between_walls(centre, half_side));
    if (!is_promising(cell)) return give_up(cell);

    listed_next_.resize(cell.first_arc + seen_.size());
    for (const Sighting& one : seen_) {
      listed_next_[cell.first_arc + cell.arc_count] = one.arc;
      cell.arc_count += static_cast<std::size_t>(one.gap - one.arc->spread <= reach_ + 2 * radius + 4 * rounding);
    }
    listed_next_.resize(cell.first_arc + cell.arc_count);
    children.push_back(cell);
  }

  /// No depth exceeds the mean distance to two edges. That is a convex function, so it is greatest at a corner.
  [[nodiscard]] double limit_between_walls(Point centre, double half_side) const {
    const Sighting& nearest = nearest_to({});
    const Arc& wall = edge_of(nearest.arc, centre);
    const Arc& opposite = edge_of(nearest_to(-nearest.step).arc, centre);
    double limit = 0;
    for (const Point diagonal : diagonals) {
      const Point corner = centre + diagonal * half_side;
      limit = std::max(limit, (wall.distance_from(corner) + opposite.distance_from(corner)) / 2);
    }
    return limit;
  }

  [[nodiscard]] bool is_promising(const Cell& cell) const { return cell.limit > best_.distance * (1 + precision_); }
  void give_up(const Cell& cell) { best_.limit = std::max(best_.limit, cell.limit); }

  void keep_promising(std::vector<Cell>& cells) {
    std::ranges::sort(cells, [](const Cell& a, const Cell& b) {
      return a.limit != b.limit ? a.limit > b.limit : a.first_arc < b.first_arc;
    });
    while (!cells.empty() && (cells.size() > most_cells || !is_promising(cells.back()))) {
      give_up(cells.back());
      cells.pop_back();
    }
  }

  const Region& region_;
  std::optional<Locator> locator_;  // unless the region is small
  Point middle_;
  std::array<double, 2> shrink_{};  // two factors, since their product may be out of range
  double precision_;
  std::vector<Arc> arcs_;  // whole rings first
  std::vector<const Arc*> listed_;
  std::vector<const Arc*> listed_next_;
  std::vector<Sighting> seen_;  // from the latest point
  double reach_ = infinity;
  Pole best_;  // with the point in the caller's coordinates, and the distances in these
};

}  // namespace

std::optional<Pole> pole_of_inaccessibility(const Region& region, double precision, AsGiven /*unchecked*/) {
  if (!(precision > 0)) throw Error("the precision of a pole must be above 0");
  const std::optional<Point> start = interior_point(region);
  return start ? std::optional(Search(region, *start, precision).run()) : std::nullopt;
}

}  // namespace elbowroom
