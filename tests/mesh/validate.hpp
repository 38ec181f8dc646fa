// An exact judge of triangulations. Each function returns the first fault that it finds, or nothing.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/exact.hpp"
#include "elbowroom/delaunay.hpp"
#include "elbowroom/predicates.hpp"

namespace elbowroom::testing {

/// Two sites, in the direction of the edge.
using SitePair = std::pair<std::uint32_t, std::uint32_t>;

inline std::size_t next_corner(std::size_t edge) { return edge - edge % 3 + (edge + 1) % 3; }

/// Twice the area of the triangles, which have three sites each in `corners`.
inline Exact doubled_area(std::span<const Point> points, std::span<const std::uint32_t> corners) {
  Exact sum;
  for (std::size_t edge = 0; edge < corners.size(); ++edge) {
    sum = sum + cross(ExactPoint(points[corners[edge]]), ExactPoint(points[corners[next_corner(edge)]]));
  }
  return sum;
}

/// Triangles run anticlockwise, no two are on one side of an edge, and across each edge that is not `fixed`, in either
/// direction, the far corner is outside the circle or on it.
inline std::string local_fault(std::span<const Point> points, std::span<const std::uint32_t> corners,
                               const std::set<SitePair>& fixed = {}) {
  std::map<SitePair, std::uint32_t> apexes;
  for (std::size_t edge = 0; edge < corners.size(); ++edge) {
    const std::uint32_t a = corners[edge];
    const std::uint32_t b = corners[next_corner(edge)];
    const std::uint32_t c = corners[next_corner(next_corner(edge))];
    if (std::max({a, b, c}) >= points.size()) return fmt::format("triangle {} has a corner that is no site", edge / 3);
    if (orientation(points[a], points[b], points[c]) <= 0)
      return fmt::format("triangle {} is not anticlockwise", edge / 3);
    if (!apexes.emplace(SitePair{a, b}, c).second) return fmt::format("edge {}-{} is there twice", a, b);
    const auto across = apexes.find({b, a});
    if (across == apexes.end() || fixed.contains({a, b}) || fixed.contains({b, a})) continue;
    if (in_circle(points[a], points[b], points[c], points[across->second]) > 0) {
      return fmt::format("site {} is in the circle of triangle {}", across->second, edge / 3);
    }
  }
  return "";
}

/// The first of each position, by x and then y.
inline std::vector<std::uint32_t> distinct_sites(std::span<const Point> points) {
  std::map<Point, std::uint32_t> firsts;
  for (std::uint32_t site = 0; site < points.size(); ++site) firsts.emplace(points[site], site);
  std::vector<std::uint32_t> sites;
  sites.reserve(firsts.size());
  for (const auto& [point, site] : firsts) sites.push_back(site);
  return sites;
}

/// The hull with its straight stretches, by Andrew's two chains. Along a line it goes there and back.
inline std::vector<std::uint32_t> hull_by_chains(std::span<const Point> points, std::vector<std::uint32_t> sites) {
  std::vector<std::uint32_t> hull;
  for (int half = 0; half < 2 && !sites.empty(); ++half) {
    const std::size_t least = hull.size() + 2;
    for (const std::uint32_t site : sites) {
      while (hull.size() >= least && orientation(points[hull.end()[-2]], points[hull.back()], points[site]) < 0) {
        hull.pop_back();
      }
      hull.push_back(site);
    }
    hull.pop_back();
    std::reverse(sites.begin(), sites.end());
  }
  return hull;
}

/// The triangles use every distinct site, and tile the convex hull: by their number, their border and their area.
inline std::string tiling_fault(std::span<const Point> points, std::span<const std::uint32_t> corners) {
  const std::vector<std::uint32_t> sites = distinct_sites(points);
  const std::vector<std::uint32_t> hull = hull_by_chains(points, sites);
  const std::size_t count = sites.empty() ? 0 : 2 * sites.size() - 2 - hull.size();
  if (corners.size() != 3 * count) return fmt::format("{} triangles instead of {}", corners.size() / 3, count);
  if (count == 0) return "";
  if (std::set(corners.begin(), corners.end()) != std::set(sites.begin(), sites.end())) {
    return "the corners are not the distinct sites";
  }
  std::set<SitePair> border;
  for (std::size_t edge = 0; edge < corners.size(); ++edge) {
    const SitePair pair{corners[edge], corners[next_corner(edge)]};
    if (border.erase({pair.second, pair.first}) == 0) border.insert(pair);
  }
  Exact area;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const SitePair pair{hull[i], hull[(i + 1) % hull.size()]};
    if (border.erase(pair) == 0) return fmt::format("hull edge {}-{} is missing", pair.first, pair.second);
    area = area + cross(ExactPoint(points[pair.first]), ExactPoint(points[pair.second]));
  }
  if (!border.empty()) return "there is a gap inside the hull";
  return (area - doubled_area(points, corners)).sign() == 0 ? "" : "the area is not the hull's";
}

/// All of the above, which together prove every circle empty, and the half-edges, hull and originals.
inline std::string delaunay_fault(const Delaunay& delaunay) {
  const auto points = delaunay.points();
  const auto corners = delaunay.triangles();
  const auto twins = delaunay.half_edges();
  if (std::string fault = local_fault(points, corners); !fault.empty()) return fault;
  if (std::string fault = tiling_fault(points, corners); !fault.empty()) return fault;
  const std::vector<std::uint32_t> sites = distinct_sites(points);
  const std::vector<std::uint32_t> hull = corners.empty() ? sites : hull_by_chains(points, sites);
  if (delaunay.hull() != hull) return "the hull is wrong";
  if (twins.size() != corners.size()) return "the arrays differ in length";
  std::size_t unpaired = 0;
  for (std::size_t edge = 0; edge < twins.size(); ++edge) {
    if (twins[edge] >= twins.size()) {
      ++unpaired;
    } else if (twins[twins[edge]] != edge || corners[twins[edge]] != corners[next_corner(edge)]) {
      return fmt::format("half-edge {} has the wrong twin", edge);
    }
  }
  if (!corners.empty() && unpaired != hull.size()) return "a half-edge inside the hull has no twin";
  const std::set firsts(sites.begin(), sites.end());
  for (std::uint32_t site = 0; site < points.size(); ++site) {
    const std::uint32_t original = delaunay.original(site);
    if (!firsts.contains(original) || points[original] != points[site])
      return fmt::format("site {} has the wrong original", site);
  }
  return "";
}

}  // namespace elbowroom::testing
