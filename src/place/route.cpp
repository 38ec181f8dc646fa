// A route is the shortest path of a point through the free space. An exact fit leaves no area to pass through, so each
// blocker first shrinks by the tolerance. Afterwards the bends move back out to where the shape touches.
#include "elbowroom/route.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>

#include "core/convex.hpp"
#include "core/parallel.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/locator.hpp"
#include "place/blockers.hpp"
#include "place/route_search.hpp"

namespace elbowroom {
namespace {

constexpr std::size_t wedge_size = 32;

/// Keeps the part of a convex polygon in which dot(normal, p) is at least `low`.
void clip(std::vector<Point>& convex, Point normal, double low, std::vector<Point>& spare) {
  spare.clear();
  for (std::size_t i = 0; i < convex.size(); ++i) {
    const Point from = convex[i];
    const Point to = convex[i + 1 == convex.size() ? 0 : i + 1];
    const double from_depth = dot(normal, from) - low;
    const double to_depth = dot(normal, to) - low;
    if (from_depth >= 0) spare.push_back(from);
    if ((from_depth < 0) != (to_depth < 0)) spare.push_back(Segment{from, to}.at(from_depth / (from_depth - to_depth)));
  }
  convex.swap(spare);
}

/// Keeps the part of a convex polygon that is `inset` inside all the slabs.
void shrink(std::vector<Point>& convex, std::span<const Slab> slabs, double inset, std::vector<Point>& spare) {
  for (const Slab& slab : slabs) {
    clip(convex, slab.normal, slab.low + inset, spare);
    clip(convex, -slab.normal, inset - slab.high, spare);
  }
}

/// Five points whose hull holds a wedge closely: its tip, and a box along the rest.
std::array<Point, 5> hull_of_wedge(std::span<const Point> wedge) {
  const Point along = unit(wedge.back() - wedge[1]);
  const Slab x = extent_along(along, wedge.subspan(1));
  const Slab y = extent_along(perpendicular(along), wedge.subspan(1));
  const auto at = [&](double forth, double aside) { return x.normal * forth + y.normal * aside; };
  return {wedge[0], at(x.low, y.low), at(x.high, y.low), at(x.high, y.high), at(x.low, y.high)};
}

/// The same, a wedge at a time. Few slabs come near each, which is far quicker where there are many.
void shrink_by_wedges(std::vector<Point>& convex, std::span<const Slab> slabs, double inset,
                      std::vector<Point>& spare) {
  std::vector<Point> kept;
  std::vector<Slab> near;
  const Point middle = middle_of(convex);
  for (std::size_t first = 0; first < convex.size(); first += wedge_size) {
    std::vector<Point> wedge{middle};
    for (std::size_t i = first; i <= std::min(first + wedge_size, convex.size()); ++i)
      wedge.push_back(convex[i % convex.size()]);
    const std::array<Point, 5> hull = hull_of_wedge(wedge);
    near.clear();
    std::ranges::copy_if(slabs, std::back_inserter(near), [&](const Slab& slab) {
      return std::ranges::any_of(hull, [&](Point corner) {
        const double at = dot(slab.normal, corner);
        return at < slab.low + 2 * inset || at > slab.high - 2 * inset;
      });
    });
    shrink(wedge, near, inset, spare);
    kept.insert(kept.end(), wedge.begin(), wedge.end());
  }
  convex = convex_hull(kept);
}

/// The union of the blockers, each with its sides moved in by `inset`. It keeps their `outlines` from before that.
Region shrunken_union(const Blockers& blockers, double inset, std::vector<std::vector<Point>>& outlines) {
  outlines.resize(blockers.size());
  std::vector<Region> shrunken(blockers.size());
  parallel_for(shrunken.size(), 256, [&](std::size_t begin, std::size_t end) {
    std::vector<Slab> slabs;
    std::vector<Point> spare;
    for (auto blocker = static_cast<std::uint32_t>(begin); blocker < end; ++blocker) {
      std::vector<Point> convex = outlines[blocker] = blockers.outline(blocker);
      blockers.space().slabs_of(blocker, slabs);
      (convex.size() > 4 * wedge_size ? shrink_by_wedges : shrink)(convex, slabs, inset, spare);
      shrunken[blocker] = Region(convex);
    }
  });
  return union_all(shrunken);
}

std::optional<Region> polygon_holding(const Region& region, Point point) {
  for (std::size_t index = 0; index < region.polygon_count(); ++index) {
    Region polygon = region.polygon(index);
    if (locate(polygon, point) != Location::outside) return polygon;
  }
  return std::nullopt;
}

bool is_clear_of_the_sides(const Region& region, const Box& window) {
  const auto [min, max] = region.bounds();
  return min.x > window.min.x && min.y > window.min.y && max.x < window.max.x && max.y < window.max.y;
}

Route route_along(std::vector<Point> points) {
  Route route{Route::Status::found, std::move(points)};
  for (std::size_t i = 1; i < route.points.size(); ++i) route.length += distance(route.points[i - 1], route.points[i]);
  return route;
}

/// The box round the ellipse that holds every path with the same ends that is no longer.
Box reach_of(const Route& route) {
  const Point half = (route.points.back() - route.points.front()) / 2;
  const auto radius = [major = route.length / 2](double across) {
    return std::sqrt(std::max(major - std::abs(across), 0.0)) * std::sqrt(major + std::abs(across));
  };
  const Point radii{radius(half.y), radius(half.x)};
  return Box{-radii, radii}.shifted(route.points.front() + half);
}

class Router {
 public:
  Router(const Shape& shape, const Obstacles& obstacles, const FitOptions& options)
      : shape_(shape), obstacles_(obstacles), options_(options), blockers_(shape, obstacles, options) {}

  Route find(Point start, Point goal) {
    if (!first_free(shape_, obstacles_, {&start, 1}, options_)) return {Route::Status::start_blocked};
    if (!first_free(shape_, obstacles_, {&goal, 1}, options_)) return {Route::Status::goal_blocked};
    if (start == goal || is_free(start, goal)) return route_along({start, goal});

    // The window grows until nothing outside it can matter.
    Box window = bounds(Segment{start, goal}).grown(distance(start, goal) / 8 + blockers_.scale());
    while (true) {
      const Region free = free_area(window);
      std::optional<Region> room = polygon_holding(free, start);
      if (!room) return {Route::Status::start_blocked};
      const bool is_closed = is_clear_of_the_sides(*room, window);
      if (locate(*room, goal) == Location::outside) {
        const std::optional<Region> goal_room = polygon_holding(free, goal);
        if (!goal_room) return {Route::Status::goal_blocked};
        if (is_closed || is_clear_of_the_sides(*goal_room, window)) return {Route::Status::no_passage};
        window = window.grown(std::max(window.width(), window.height()) / 2);
        continue;
      }
      Route route = route_along(shortest_path(std::move(*room), start, goal));
      if (route.points.empty()) return {Route::Status::no_passage};
      if (is_closed || window.contains(reach_of(route))) return route_along(tidied(std::move(route.points)));
      window.add(reach_of(route).grown(route.length / 1024));
    }
  }

 private:
  [[nodiscard]] bool is_free(Point from, Point to) const {
    const std::vector<Stretch> stretches = free_stretches(shape_, obstacles_, std::array{from, to}, options_);
    return stretches.size() == 1 && stretches[0].from <= 0 && stretches[0].to >= distance(from, to);
  }

  /// Its polygons may lie in filled areas too, but the blockers of an area's edges seal those off.
  Region free_area(const Box& window) {
    if (!(window.width() + window.height() < infinity)) throw Error("the route is too long to measure");
    blockers_.build({}, window);
    inset_ = options_.tolerance.value_or(blockers_.rounding()) + blockers_.rounding();
    return difference(Region(window), shrunken_union(blockers_, inset_, outlines_));
  }

  /// The corners that the bends were before their blockers shrank. The two ends stay.
  [[nodiscard]] std::vector<Point> touching_corners(const std::vector<Point>& bends) const {
    const double furthest = 16 * inset_;  // a sharp corner recedes further than its sides
    std::vector<Box> boxes;
    boxes.reserve(bends.size());
    for (const Point bend : bends) boxes.push_back(Box{bend, bend}.grown(furthest));
    const BoxIndex index(boxes);
    std::vector<Point> nearest = bends;
    std::vector<double> least(bends.size(), furthest);
    std::vector<std::uint32_t> found;
    for (const std::vector<Point>& outline : outlines_) {
      for (const Point corner : outline) {
        index.query({corner, corner}, found);
        for (const std::uint32_t bend : found) {
          if (distance(corner, bends[bend]) >= least[bend]) continue;
          least[bend] = distance(corner, bends[bend]);
          nearest[bend] = corner;
        }
      }
    }
    nearest.front() = bends.front();
    nearest.back() = bends.back();
    return nearest;
  }

  /// Moves bends out to their corners, and drops those that are as good as straight, wherever the route stays free.
  [[nodiscard]] std::vector<Point> tidied(std::vector<Point> points) const {
    const double depth = inset_ + blockers_.rounding() / 2;
    const auto is_open = [&](Point from, Point to) {
      return blockers_.space().is_free(Track::along({from, to}), depth);
    };
    const std::vector<Point> corners = touching_corners(points);
    if (std::ranges::adjacent_find(corners, std::not_fn(is_open)) == corners.end()) points = corners;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      if (points[i] != corners[i] && is_open(points[i - 1], corners[i]) && is_open(corners[i], points[i + 1]))
        points[i] = corners[i];
    }
    std::vector<Point> kept{points.front()};
    const double hair = 2 * (inset_ + blockers_.rounding() - options_.tolerance.value_or(0));
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      const Segment chord{kept.back(), points[i + 1]};
      if (distance(closest_point(chord, points[i]), points[i]) > hair || !is_open(chord.from, chord.to))
        kept.push_back(points[i]);
    }
    kept.push_back(points.back());
    return kept;
  }

  const Shape& shape_;
  const Obstacles& obstacles_;
  const FitOptions& options_;
  Blockers blockers_;
  double inset_ = 0;
  std::vector<std::vector<Point>> outlines_;  // of the blockers
};

}  // namespace

Route shortest_route(const Shape& shape, const Obstacles& obstacles, Point start, Point goal,
                     const FitOptions& options) {
  require_finite(std::array{start, goal}, "an end of the route");
  return Router(shape, obstacles, options).find(start, goal);
}

}  // namespace elbowroom
