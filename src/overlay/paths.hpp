#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom::overlay {

inline constexpr std::uint32_t none = ~std::uint32_t{0};

/// 0 just if they are equal. Unlike `==`, it takes no branch.
[[nodiscard]] inline double gap_between(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// Polylines in one array. A ring repeats its first point. No two neighbours are equal, so a path that has shrunk to a
/// point has no edges. An edge goes by the number of its first point.
struct Paths {
  std::vector<Point> points;
  std::vector<std::uint32_t> ends;

  void clear() {
    points.clear();
    ends.clear();
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ends.size()); }
  [[nodiscard]] std::uint32_t begin_of(std::uint32_t path) const { return path == 0 ? 0 : ends[path - 1]; }
  [[nodiscard]] std::span<const Point> operator[](std::uint32_t path) const {
    return std::span(points).first(ends[path]).subspan(begin_of(path));
  }
  [[nodiscard]] Segment edge(std::uint32_t number) const { return {points[number], points[number + 1]}; }

  /// Adds a point to the path that is being built, unless it is already there.
  void extend(Point point) {
    if (points.size() == begin_of(size()) || points.back() != point) points.push_back(point);
  }
  void end_path() { ends.push_back(static_cast<std::uint32_t>(points.size())); }

  void add(std::span<const Point> path) {
    // Repeated points are rare, so all are copied first.
    const auto begin = points.insert(points.end(), path.begin(), path.end());
    const auto same = [](Point a, Point b) { return gap_between(a, b) <= 0; };
    if (std::ranges::adjacent_find(path, same) != path.end())
      points.erase(std::unique(begin, points.end()), points.end());
    end_path();
  }
};

}  // namespace elbowroom::overlay
