// Branch and bound on a quadtree, as in Mapbox's polylabel. Each cell hands its children only the edges that can be
// nearest to them, and is also bounded by pairs of edges, which ends the search along a corridor of even width early.
#include <algorithm>
#include <array>
#include <cmath>

#include "elbowroom/edges.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"

namespace elbowroom {
namespace {

constexpr std::array<Point, 4> diagonals{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr std::size_t most_cells = 4096;
constexpr int most_levels = 54;

struct Cell {
  Point centre;
  double depth = 0;  ///< The centre's distance from the rings, negative outside.
  double limit = 0;  ///< The greatest depth that any point of the cell can have.
  std::vector<std::uint32_t> edges;
};

/// It works about the middle of the region, scaled by a power of two to fit between -1 and 1.
class Search {
 public:
  Search(const Region& region, Point start, double precision)
      : locator_(region, {.expected_queries = 1000}), middle_(region.bounds().centre()), precision_(precision) {
    exponent_ = std::ilogb(magnitude(region.bounds().shifted(-middle_))) + 1;
    double depth = infinity;
    for (const Segment edge : edges(region)) {
      root_.edges.push_back(static_cast<std::uint32_t>(edges_.size()));
      edges_.push_back({to_local(edge.from), to_local(edge.to)});
      depth = std::min(depth, distance_to(root_.edges.back(), to_local(start)));
    }
    best_ = {start, depth, depth};
  }

  Pole run() {
    std::vector<Cell> cells{root_};
    double half_side = 0.5;
    for (int level = 0; level < most_levels && !cells.empty(); ++level, half_side /= 2) {
      std::vector<Cell> children;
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
  [[nodiscard]] Point to_local(Point point) const { return scaled(point - middle_, -exponent_); }
  [[nodiscard]] Point step_to(std::uint32_t edge, Point point) const {
    return closest_point(edges_[edge], point) - point;
  }
  [[nodiscard]] double distance_to(std::uint32_t edge, Point point) const { return length(step_to(edge, point)); }

  Cell child_of(const Cell& parent, Point diagonal, double half_side) {
    Cell cell{parent.centre + diagonal * half_side};
    const double radius = half_side * 1.4143;
    steps_.clear();
    for (const std::uint32_t edge : parent.edges) steps_.push_back(step_to(edge, cell.centre));
    const std::size_t nearest = least([](Point step) { return dot(step, step); });
    const double gap = length(steps_[nearest]);
    const Point place = middle_ + scaled(cell.centre, exponent_);
    // Where no edge can lie between it and its parent's centre, it is on the same side.
    const bool inside = std::abs(parent.depth) > radius ? parent.depth > 0 : locator_.locate(place) == Location::inside;
    cell.depth = inside ? gap : -gap;
    cell.limit = cell.depth + radius;
    if (cell.depth > best_.distance && locator_.locate(place) == Location::inside) best_ = {place, gap, best_.limit};
    if (!is_promising(cell)) return cell;

    const double reach = gap + 2 * radius + 0x1p-50;  // the last for rounding
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (dot(steps_[i], steps_[i]) <= reach * reach) cell.edges.push_back(parent.edges[i]);
    }
    const std::size_t opposite = least([&](Point step) { return dot(step + steps_[nearest], step + steps_[nearest]); });
    cell.limit = std::min(cell.limit, limit_between(parent.edges[nearest], parent.edges[opposite], cell, half_side));
    return cell;
  }

  template <class Key>
  [[nodiscard]] std::size_t least(const Key& key) const {
    return std::ranges::min_element(steps_, {}, key) - steps_.begin();
  }

  /// No depth exceeds the mean distance to two edges. That is a convex function, so it is greatest at a corner.
  [[nodiscard]] double limit_between(std::uint32_t a, std::uint32_t b, const Cell& cell, double half_side) const {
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
  double precision_;
  std::vector<Segment> edges_;
  Cell root_;
  std::vector<Point> steps_;  // from the latest cell's centre to each edge of its parent
  Pole best_;                 // with the point in the caller's coordinates, and the distances in these
};

}  // namespace

std::optional<Pole> pole_of_inaccessibility(const Region& region, double precision) {
  if (!(precision > 0)) throw Error("the precision of a pole must be above 0");
  const std::optional<Point> start = interior_point(region);
  return start ? std::optional(Search(region, *start, precision).run()) : std::nullopt;
}

}  // namespace elbowroom
