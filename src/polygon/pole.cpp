// Branch and bound on a quadtree, as in Mapbox's polylabel. Each cell hands its children only the runs of edges that
// can be nearest to them, and is also bounded by pairs of edges, which ends the search along a corridor of even width
// early.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/projector.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"

namespace elbowroom {
namespace {

constexpr std::array<Point, 4> diagonals{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr std::size_t most_cells = 4096;
constexpr int most_levels = 54;
constexpr double rounding = 0x1p-50;

/// Consecutive edges, all within `spread` of a chord, which stands in for them from afar.
struct Run {
  std::span<const Projector> edges;
  Projector chord;
  double spread = 0;
};

double distance_to(const Projector& edge, Point point) { return length(edge.step_from(point)); }
double squared(Point step) { return dot(step, step); }

std::vector<Run> runs_of(std::span<const Segment> edges, std::span<const Projector> projectors) {
  const std::size_t size = std::clamp<std::size_t>(edges.size() / 32, 1, 32);
  std::vector<Run> runs;
  for (std::size_t first = 0; first < edges.size(); first += size) {
    const std::span<const Segment> part = edges.subspan(first, std::min(size, edges.size() - first));
    const Projector chord({part.front().from, part.back().to});
    double most = 0;
    for (const auto [from, to] : part)
      most = std::max({most, squared(chord.step_from(from)), squared(chord.step_from(to))});
    runs.push_back({projectors.subspan(first, part.size()), chord, std::sqrt(most) + rounding});
  }
  return runs;
}

/// An edge, as seen from some point.
struct Sighting {
  const Projector* edge = nullptr;
  Point step;
  double miss = infinity;  ///< The square of how far `step` is from the one that was wanted.

  void improve(const Run& run, Point point, Point wanted) {
    for (const Projector& other : run.edges) {
      const Point way = other.step_from(point);
      if (squared(way - wanted) < miss) *this = {&other, way, squared(way - wanted)};
    }
  }
};

struct Cell {
  Point centre;
  double depth = 0;  ///< The centre's distance from the rings, negative outside.
  double limit = 0;  ///< The greatest depth that any point of the cell can have.
  std::vector<std::uint32_t> runs;
};

/// It works about the middle of the region, scaled by a power of two to fit between -1 and 1.
class Search {
 public:
  Search(const Region& region, Point start, double precision)
      : locator_(region), middle_(region.bounds().centre()), precision_(precision) {
    exponent_ = std::ilogb(magnitude(region.bounds().shifted(-middle_))) + 1;
    shrink_ = {std::ldexp(1.0, -exponent_ / 2), std::ldexp(1.0, exponent_ / 2 - exponent_)};
    std::vector<Segment> local;
    local.reserve(region.vertex_count());
    for (const Segment edge : edges(region)) local.push_back({to_local(edge.from), to_local(edge.to)});
    edges_ = std::vector<Projector>(local.begin(), local.end());
    runs_ = runs_of(local, edges_);
    root_.runs.resize(runs_.size());
    std::iota(root_.runs.begin(), root_.runs.end(), 0U);
    const double depth = length(nearest_edge(root_, to_local(start)).step);
    best_ = {start, depth, depth};
  }

  Pole run() {
    std::vector<Cell> cells{root_};
    double half_side = 0.5;
    for (int level = 0; level < most_levels && !cells.empty(); ++level, half_side /= 2) {
      std::vector<Cell> children;
      children.reserve(diagonals.size() * cells.size());
      for (const Cell& cell : cells) {
        for (const Point diagonal : diagonals) children.push_back(child_of(cell, diagonal, half_side));
      }
      cells = promising(std::move(children));
    }
    for (const Cell& cell : cells) give_up(cell);
    return {best_.point, std::ldexp(best_.distance, exponent_),
            std::ldexp(std::max(best_.limit, best_.distance), exponent_)};
  }

 private:
  static Point scaled(Point point, int exponent) {
    return {std::ldexp(point.x, exponent), std::ldexp(point.y, exponent)};
  }
  [[nodiscard]] Point to_local(Point point) const { return (point - middle_) * shrink_[0] * shrink_[1]; }

  [[nodiscard]] bool is_inside(Point point) const { return locator_.locate(point) == Location::inside; }

  /// Also fills `steps_`.
  Sighting nearest_edge(const Cell& parent, Point point) {
    steps_.resize(parent.runs.size());
    for (std::size_t i = 0; i < steps_.size(); ++i) steps_[i] = runs_[parent.runs[i]].chord.step_from(point);
    const std::size_t likeliest = least([](Point step) { return squared(step); });
    Sighting nearest;
    nearest.improve(runs_[parent.runs[likeliest]], point, {});
    const double gap = length(nearest.step);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (i != likeliest && may_reach(parent, i, gap)) nearest.improve(runs_[parent.runs[i]], point, {});
    }
    return nearest;
  }

  [[nodiscard]] bool may_reach(const Cell& parent, std::size_t i, double gap) const {
    const double reach = gap + runs_[parent.runs[i]].spread;
    return squared(steps_[i]) <= reach * reach;
  }

  Cell child_of(const Cell& parent, Point diagonal, double half_side) {
    Cell cell{parent.centre + diagonal * half_side};
    const double radius = half_side * 1.4143;
    const Sighting nearest = nearest_edge(parent, cell.centre);
    const double gap = length(nearest.step);
    const Point place = middle_ + scaled(cell.centre, exponent_);
    // Where no edge can lie between it and its parent's centre, it is on the same side.
    const bool inside = std::abs(parent.depth) > radius ? parent.depth > 0 : is_inside(place);
    cell.depth = inside ? gap : -gap;
    cell.limit = cell.depth + radius;
    if (cell.depth > best_.distance && is_inside(place)) best_ = {place, gap, best_.limit};
    if (!is_promising(cell)) return cell;

    cell.runs.reserve(steps_.size());
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (may_reach(parent, i, gap + 2 * radius)) cell.runs.push_back(parent.runs[i]);
    }
    const std::size_t across = least([&](Point step) { return squared(step + nearest.step); });
    Sighting opposite;
    opposite.improve(runs_[parent.runs[across]], cell.centre, -nearest.step);
    cell.limit = std::min(cell.limit, limit_between(*nearest.edge, *opposite.edge, cell, half_side));
    return cell;
  }

  template <class Key>
  [[nodiscard]] std::size_t least(const Key& key) const {
    std::size_t best = 0;
    double lowest = infinity;  // kept, where `min_element` would work it out again at each step
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const double value = key(steps_[i]);
      best = value < lowest ? i : best;
      lowest = std::min(lowest, value);
    }
    return best;
  }

  /// No depth exceeds the mean distance to two edges. That is a convex function, so it is greatest at a corner.
  [[nodiscard]] static double limit_between(const Projector& a, const Projector& b, const Cell& cell,
                                            double half_side) {
    double limit = 0;
    for (const Point diagonal : diagonals) {
      const Point corner = cell.centre + diagonal * half_side;
      limit = std::max(limit, (distance_to(a, corner) + distance_to(b, corner)) / 2);
    }
    return limit;
  }

  [[nodiscard]] bool is_promising(const Cell& cell) const { return cell.limit > best_.distance * (1 + precision_); }
  void give_up(const Cell& cell) { best_.limit = std::max(best_.limit, cell.limit); }

  std::vector<Cell> promising(std::vector<Cell> cells) {
    std::ranges::stable_sort(cells, std::greater(), &Cell::limit);
    while (!cells.empty() && (cells.size() > most_cells || !is_promising(cells.back()))) {
      give_up(cells.back());
      cells.pop_back();
    }
    return cells;
  }

  Locator locator_;
  Point middle_;
  int exponent_;
  std::array<double, 2> shrink_{};  // two factors, since their product may be out of range
  double precision_;
  std::vector<Projector> edges_;
  std::vector<Run> runs_;
  Cell root_;
  std::vector<Point> steps_;  // from the latest cell's centre to each chord of its parent
  Pole best_;                 // with the point in the caller's coordinates, and the distances in these
};

}  // namespace

std::optional<Pole> pole_of_inaccessibility(const Region& region, double precision, AsGiven /*unchecked*/) {
  if (!(precision > 0)) throw Error("the precision of a pole must be above 0");
  const std::optional<Point> start = interior_point(region);
  return start ? std::optional(Search(region, *start, precision).run()) : std::nullopt;
}

}  // namespace elbowroom
