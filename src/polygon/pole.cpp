// Branch and bound on a quadtree, as in Mapbox's polylabel. A cell sees the outline only as finely as its own size
// calls for, and hands its children only the parts that can be nearest to them. It is also bounded by pairs of edges,
// which ends the search along a corridor of even width early. The four children of a cell are measured side by side.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "core/farthest.hpp"
#include "core/two.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"

namespace elbowroom {
namespace {

constexpr std::size_t most_cells = 4096;
constexpr int most_levels = 54;
constexpr double rounding = 0x1p-48;

/// A number for each corner of a square: the two below, and the two above.
using Four = std::array<Two, 2>;

/// The corners of an upright square.
struct Square {
  Square(Point centre, double half_side)
      : x(centre.x + Two{-half_side, half_side}), y(centre.y + Two{-half_side, half_side}) {}

  [[nodiscard]] Point corner(int number) const { return {x[number % 2], y[number / 2]}; }

  Two x;
  Two y;
};

double at(const Four& numbers, int corner) { return numbers[corner / 2][corner % 2]; }
double greatest_of(const Four& numbers) { return greatest(greater(numbers[0], numbers[1])); }

/// Consecutive edges of a ring. They and their chord are within `spread` of each other, so it stands in for them.
struct Arc {
  Point from;
  Point along;
  double inverse = 0;  ///< Of the squared length.
  double spread = 0;   ///< 0 just for a single edge.
  std::uint32_t first = 0;
  std::uint32_t middle = 0;
  std::uint32_t last = 0;
  std::uint32_t halves = 0;  ///< Where its two halves are, once they have been needed.

  /// The steps from two points to the chord, as their x and their y.
  [[nodiscard]] std::array<Two, 2> steps_from(Two x, Two y) const {
    const Two to_x = from.x - x;
    const Two to_y = from.y - y;
    const Two share = lesser(greater((to_x * along.x + to_y * along.y) * -inverse, Two{}), twice(1));
    return {to_x + along.x * share, to_y + along.y * share};
  }
  [[nodiscard]] Point step_from(Point point) const {
    const auto [x, y] = steps_from(twice(point.x), twice(point.y));
    return {x[0], y[0]};
  }
  [[nodiscard]] Four gaps_from(const Square& square) const {
    const auto row = [&](double height) {
      const auto [x, y] = steps_from(square.x, twice(height));
      return roots(x * x + y * y);
    };
    return {row(square.y[0]), row(square.y[1])};
  }
};

/// The rings of a region, as trees of arcs that grow where they are looked at. The roots have the first numbers.
/// It works about the middle of the region, scaled by a power of two to fit between -1 and 1.
class Outline {
 public:
  explicit Outline(const Region& region) : middle_(region.bounds().centre()), points_(region.points().size()) {
    const int exponent = std::clamp(std::ilogb(magnitude(region.bounds().shifted(-middle_))), -1074, 1023) + 1;
    shrink_ = {std::ldexp(1.0, -exponent / 2), std::ldexp(1.0, exponent / 2 - exponent)};
    grain_ = (magnitude(region.bounds()) * rounding + 0x1p-1070) * shrink_[0] * shrink_[1];
    std::ranges::transform(region.points(), points_.begin(), [&](Point point) { return to_local(point); });
    arcs_.reserve(region.ring_count() + std::min<std::size_t>(2 * points_.size(), 512));
    // Longer arcs than these would be measured only to be split.
    const auto longest = static_cast<std::uint32_t>(points_.size() / 16 + 1);
    std::uint32_t first = 0;
    for (const std::uint32_t end : region.ring_ends()) {
      for (; first + 1 < end; first += longest) add(first, std::min(first + longest, end - 1));
      first = end;
    }
  }

  [[nodiscard]] std::size_t size() const { return arcs_.size(); }
  [[nodiscard]] Point to_local(Point point) const { return (point - middle_) * shrink_[0] * shrink_[1]; }
  [[nodiscard]] Point to_given(Point local) const { return middle_ + local / shrink_[0] / shrink_[1]; }
  [[nodiscard]] double to_given(double length) const { return length / shrink_[0] / shrink_[1]; }
  /// `to_given` rounds a point by less than this.
  [[nodiscard]] double grain() const { return grain_; }

  [[nodiscard]] const Arc& operator[](std::uint32_t arc) const { return arcs_[arc]; }

  /// The number of the first of its two halves.
  std::uint32_t split(std::uint32_t arc) {
    if (arcs_[arc].halves == 0) {
      arcs_[arc].halves = static_cast<std::uint32_t>(arcs_.size());
      add(arcs_[arc].first, arcs_[arc].middle);
      add(arcs_[arc].middle, arcs_[arc].last);
    }
    return arcs_[arc].halves;
  }

  /// One of its edges that is about as near to `point` as any.
  std::uint32_t edge_of(std::uint32_t arc, Point point) {
    while (arcs_[arc].spread > 0) {
      arc = split(arc);
      const Point first = arcs_[arc].step_from(point);
      const Point second = arcs_[arc + 1].step_from(point);
      arc += static_cast<std::uint32_t>(dot(second, second) < dot(first, first));
    }
    return arc;
  }

 private:
  void add(std::uint32_t first, std::uint32_t last) {
    const Point along = points_[last] - points_[first];
    Arc arc{points_[first], along, 1 / (dot(along, along) + std::numeric_limits<double>::min()), 0, first, first, last};
    if (const std::uint32_t inner = last - first - 1; inner > 0) {
      const Farthest farthest =
          farthest_from({points_[first], points_[last]}, std::span(points_).subspan(first + 1, inner), 1);
      arc.spread = std::sqrt(farthest.squared_gap) + rounding;
      // The margins keep the tree shallow.
      arc.middle += 1 + std::clamp(static_cast<std::uint32_t>(farthest.position), inner / 4, inner - 1 - inner / 4);
    }
    arcs_.push_back(arc);
  }

  Point middle_;
  std::array<double, 2> shrink_{};  // two factors, since their product may be out of range
  double grain_ = 0;
  std::vector<Point> points_;
  std::vector<Arc> arcs_;
};

/// What the corners of a square see of the outline.
struct View {
  Four clear;    ///< The rings are at least so far away,
  Four reach;    ///< and at most so far,
  Four nearest;  ///< as the arc with this number shows.
};

struct Sighting {
  Four clear;
  std::uint32_t arc;
};

struct Cell {
  Point centre;
  double depth = 0;           ///< The centre is at least so far from the rings. Negative outside.
  double limit = infinity;    ///< The greatest depth that any point of the cell can have.
  std::size_t first_arc = 0;  ///< In the list of its level.
  std::size_t arc_count = 0;
};

class Search {
 public:
  Search(const Region& region, double precision)
      : region_(region), outline_(region), precision_(precision), roots_(outline_.size()) {
    constexpr std::size_t usual = 32;
    seen_.reserve(usual);
    for (auto* arcs : {&listed_, &listed_next_}) arcs->reserve(8 * usual);
    for (auto* cells : {&cells_, &children_}) cells->reserve(usual);
    std::iota(roots_.begin(), roots_.end(), 0U);
    listed_ = roots_;
    if (region.vertex_count() > 64) locator_.emplace(region);
  }

  std::optional<Pole> run() {
    // In a symmetric shape, the middle is often the answer.
    const Point middle = outline_.to_given(Point{});
    const std::optional<Point> start = is_inside(middle) ? middle : interior_point(region_);
    if (!start) return std::nullopt;
    const double start_depth = depth_at(*start);
    best_ = {*start, start_depth};
    cells_.push_back({.depth = start == middle ? start_depth : 0, .arc_count = listed_.size()});
    double half_side = 0.5;
    for (int level = 0; level < most_levels && !cells_.empty(); ++level, half_side /= 2) {
      for (const Cell& cell : cells_) is_promising(cell.limit) ? divide(cell, half_side) : give_up(cell.limit);
      keep_most_promising(children_);
      cells_.swap(children_);
      listed_.swap(listed_next_);
      children_.clear();
      listed_next_.clear();
    }
    for (const Cell& cell : cells_) give_up(cell.limit);
    const double depth = best_.point == start ? start_depth : depth_at(best_.point);
    return Pole{best_.point, outline_.to_given(depth), outline_.to_given(std::max(best_.limit, depth))};
  }

 private:
  [[nodiscard]] bool is_inside(Point place) const {
    return (locator_ ? locator_->locate(place) : locate(region_, place)) == Location::inside;
  }

  /// Fills `seen_` from `arcs`. Those that may be the nearest are split down to a spread of `fineness`.
  View look(std::span<const std::uint32_t> arcs, const Square& square, double fineness) {
    const Four far{twice(infinity), twice(infinity)};
    View view{far, far, {}};
    const auto sight = [&](std::uint32_t arc) __attribute__((always_inline)) {
      const double spread = outline_[arc].spread;
      const Four gaps = outline_[arc].gaps_from(square);
      for (const int row : {0, 1}) {
        view.nearest[row] = gaps[row] + spread < view.reach[row] ? twice(arc) : view.nearest[row];
        view.reach[row] = lesser(view.reach[row], gaps[row] + spread);
      }
      return Sighting{{gaps[0] - spread, gaps[1] - spread}, arc};
    };
    seen_.clear();
    for (const std::uint32_t arc : arcs) seen_.push_back(sight(arc));
    for (std::size_t next = 0; next < seen_.size();) {
      const auto [clear, arc] = seen_[next];
      if (outline_[arc].spread > fineness && greatest_of({view.reach[0] - clear[0], view.reach[1] - clear[1]}) >= 0) {
        const std::uint32_t halves = outline_.split(arc);
        seen_[next] = sight(halves);
        seen_.push_back(sight(halves + 1));
      } else {
        view.clear = {lesser(view.clear[0], clear[0]), lesser(view.clear[1], clear[1])};
        ++next;
      }
    }
    view.clear = {greater(view.clear[0], Two{}), greater(view.clear[1], Two{})};
    return view;
  }

  double depth_at(Point place) {
    const Point point = outline_.to_local(place);
    const auto nearest = static_cast<std::uint32_t>(look(roots_, {point, 0}, 0).nearest[0][0]);
    // A square may have underflowed.
    return length(outline_[nearest].step_from(point));
  }

  void divide(const Cell& parent, double half_side) {
    const Square centres(parent.centre, half_side);
    const double radius = half_side * 1.4143;
    const View view = look(std::span(listed_).subspan(parent.first_arc, parent.arc_count), centres, radius / 4);
    for (int child = 0; child < 4; ++child) {
      const double clear = at(view.clear, child);
      const double reach = at(view.reach, child);
      Cell cell{centres.corner(child), clear, reach + radius};
      if (is_promising(cell.limit) || clear > best_.distance) find_side(cell, parent, radius);
      if (is_promising(cell.limit))
        bound_by_walls(cell, half_side, static_cast<std::uint32_t>(at(view.nearest, child)), child, reach + 2 * radius);
      is_promising(cell.limit) ? keep(cell, child, reach + 2 * radius) : give_up(cell.limit);
    }
  }

  /// Gives the cell's depth its sign, and takes note if it is the best yet.
  void find_side(Cell& cell, const Cell& parent, double radius) {
    const Point place = outline_.to_given(cell.centre);
    // Where the clear discs round the two centres meet, they are on the same side. A parent within a grain of a ring
    // may have been rounded across it.
    const double parents_disc = std::abs(parent.depth);
    const bool is_known = parents_disc > outline_.grain() && parents_disc + cell.depth > radius + rounding;
    if (!(is_known ? parent.depth > 0 : is_inside(place))) {
      cell.depth = -cell.depth;
      cell.limit = cell.depth + radius;
    } else if (cell.depth > best_.distance && (!is_known || cell.depth > outline_.grain() || is_inside(place))) {
      best_ = {place, cell.depth, best_.limit};
    }
  }

  /// No depth exceeds the distance to an edge, or the mean of those to two. Both are convex functions, so they are
  /// greatest at a corner.
  void bound_by_walls(Cell& cell, double half_side, std::uint32_t wall, int child, double range) {
    const Square corners(cell.centre, half_side);
    const auto bound_by = [&](std::uint32_t one, std::uint32_t other) {
      const Four a = outline_[one].gaps_from(corners);
      const Four b = one == other ? a : outline_[other].gaps_from(corners);
      const double by_chords = greatest_of({a[0] + b[0], a[1] + b[1]}) / 2;
      cell.limit = std::min(cell.limit, by_chords + (outline_[one].spread + outline_[other].spread) / 2);
      return by_chords;
    };
    bound_by(wall, wall);
    if (!is_promising(cell.limit)) return;
    const std::uint32_t opposite = opposite_of(wall, cell.centre, child, range);
    // The edges themselves are worth finding only if the spread is what spoils the bound.
    if (!is_promising(bound_by(wall, opposite)) && is_promising(cell.limit))
      bound_by(outline_.edge_of(wall, cell.centre), outline_.edge_of(opposite, cell.centre));
  }

  /// The arc within `range` that is most nearly as far from `centre` as `wall`, on the other side.
  [[nodiscard]] std::uint32_t opposite_of(std::uint32_t wall, Point centre, int child, double range) const {
    const Point to_wall = outline_[wall].step_from(centre);
    std::uint32_t best = wall;
    double least_miss = infinity;
    for (const Sighting& one : seen_) {
      if (at(one.clear, child) > range) continue;
      const Point miss = outline_[one.arc].step_from(centre) + to_wall;
      best += (one.arc - best) * static_cast<std::uint32_t>(dot(miss, miss) < least_miss);  // no branch to guess
      least_miss = lesser(twice(least_miss), twice(dot(miss, miss)))[0];
    }
    return best;
  }

  /// Only the arcs within `range` of its centre can be nearest to a point of the cell.
  void keep(Cell cell, int child, double range) {
    cell.first_arc = listed_next_.size();
    listed_next_.resize(cell.first_arc + seen_.size());
    for (const Sighting& one : seen_) {
      listed_next_[cell.first_arc + cell.arc_count] = one.arc;
      cell.arc_count += static_cast<std::size_t>(at(one.clear, child) <= range + rounding);
    }
    listed_next_.resize(cell.first_arc + cell.arc_count);
    children_.push_back(cell);
  }

  [[nodiscard]] bool is_promising(double limit) const { return limit > best_.distance * (1 + precision_); }
  void give_up(double limit) { best_.limit = std::max(best_.limit, limit); }

  void keep_most_promising(std::vector<Cell>& cells) {
    std::ranges::sort(cells, [](const Cell& a, const Cell& b) {
      return a.limit != b.limit ? a.limit > b.limit : a.first_arc < b.first_arc;
    });
    for (; cells.size() > most_cells; cells.pop_back()) give_up(cells.back().limit);
  }

  const Region& region_;
  Outline outline_;
  double precision_;
  std::vector<std::uint32_t> roots_;
  std::optional<Locator> locator_;  // unless the region is small
  std::vector<Cell> cells_;
  std::vector<Cell> children_;
  std::vector<std::uint32_t> listed_;       // the arcs of `cells_`
  std::vector<std::uint32_t> listed_next_;  // and of `children_`
  std::vector<Sighting> seen_;              // from the latest square
  Pole best_;  // with the point in the caller's coordinates, and the distances in the outline's
};

}  // namespace

std::optional<Pole> pole_of_inaccessibility(const Region& region, double precision, AsGiven /*unchecked*/) {
  if (!(precision > 0)) throw Error("the precision of a pole must be above 0");
  return region.empty() ? std::nullopt : Search(region, precision).run();
}

}  // namespace elbowroom
