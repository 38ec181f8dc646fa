// Shapes on a small lattice, where everything touches everything, and brute force in whole numbers to judge them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "elbowroom/region.hpp"

namespace elbowroom::lattice {

using Path = std::vector<Point>;

/// Coordinates run from 0 to 6.
inline Path random_path(Random& random, std::uint32_t count) {
  const std::uint32_t size = 2 + random.below(6);
  const Point corner{1.0 * random.below(8 - size), 1.0 * random.below(8 - size)};
  Path path;
  while (path.size() < count) path.push_back(corner + Point{1.0 * random.below(size), 1.0 * random.below(size)});
  return path;
}

/// Valid or not.
inline Region random_region(Random& random) {
  Region region;
  for (std::uint32_t polygons = 1 + random.below(3) / 2; polygons > 0; --polygons) {
    const bool whole = random.below(3) == 0;
    region.add_polygon(whole ? Path{{0, 0}, {6, 0}, {6, 6}, {0, 6}} : random_path(random, 3 + random.below(3)));
    for (std::uint32_t holes = whole ? random.below(4) : random.below(4) / 3; holes > 0; --holes)
      region.add_hole(random_path(random, 3 + random.below(4) / 3));
  }
  return region;
}

inline Geometry random_geometry(Random& random) {
  Geometry geometry;
  const std::uint32_t kinds = std::array{1, 2, 2, 4, 4, 4, 3, 5, 6, 7}[random.below(10)];
  if ((kinds & 1) != 0) geometry.points = random_path(random, 1 + random.below(3));
  for (std::uint32_t lines = (kinds & 2) != 0 ? 1 + random.below(2) : 0; lines > 0; --lines)
    geometry.lines.add(random_path(random, 2 + random.below(4)));
  if ((kinds & 4) != 0) geometry.region = random_region(random);
  return geometry;
}

/// Maps that round no lattice point, and so change no answer.
inline std::vector<Transform> exact_maps() {
  std::vector<Transform> maps{{}, {{0, 1}, {1, 0}, {512000.25, 6210000.75}}};
  // This one leaves all edges within a hair of parallel.
  const Transform flatten{{0x1p47 + 1, 0x1p47}, {0x1p47, 0x1p47 - 1}};
  for (const double scale : {1.0, 0x1p-77, 0x1p-1060, 0x1p900})
    maps.push_back(flatten.then(Transform::scale(scale, scale)));
  for (const float scale : {1e-9F, 1e-3F, 1e9F})
    maps.push_back(Transform{{3, 1}, {-1, 2}}.then(Transform::scale(scale, scale)));
  return maps;
}

inline Geometry mapped(const Geometry& geometry, const Transform& map) {
  const auto moved = [&](std::span<const Point> points) {
    Path path;
    for (const Point point : points) path.push_back(map(point));
    return path;
  };
  const auto copy = [](std::span<const std::uint32_t> ends) { return std::vector(ends.begin(), ends.end()); };
  const Region& region = geometry.region;
  Geometry result{
      moved(geometry.points), {}, {moved(region.points()), copy(region.ring_ends()), copy(region.polygon_ends())}};
  for (std::size_t line = 0; line < geometry.lines.size(); ++line) result.lines.add(moved(geometry.lines[line]));
  return result;
}

/// The point (x, y) / w, with w above 0.
struct Place {
  std::int64_t x, y, w;
};

inline std::int64_t whole(double value) { return static_cast<std::int64_t>(value); }
inline Place place_of(Point point) { return {whole(point.x), whole(point.y), 1}; }

inline std::int64_t side(const Segment& edge, const Place& p) {
  return whole(edge.to.x - edge.from.x) * (p.y - whole(edge.from.y) * p.w) -
         whole(edge.to.y - edge.from.y) * (p.x - whole(edge.from.x) * p.w);
}

inline bool is_on(const Segment& edge, const Place& p) {
  const Box box = bounds(edge);
  return side(edge, p) == 0 && whole(box.min.x) * p.w <= p.x && p.x <= whole(box.max.x) * p.w &&
         whole(box.min.y) * p.w <= p.y && p.y <= whole(box.max.y) * p.w;
}

/// Appends the edges that have a length.
inline void add_edges(std::span<const Point> path, std::vector<Segment>& edges) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i - 1] != path[i]) edges.push_back({path[i - 1], path[i]});
  }
}

/// The ends and crossings of edges.
inline std::vector<Place> nodes_of(const std::vector<Segment>& edges) {
  std::vector<Place> nodes;
  for (const Segment& a : edges) {
    nodes.insert(nodes.end(), {place_of(a.from), place_of(a.to)});
    for (const Segment& b : edges) {
      const std::int64_t from = side(b, place_of(a.from));
      const std::int64_t to = side(b, place_of(a.to));
      if (from <= 0 || to >= 0) continue;
      const Place crossing{whole(a.to.x) * from - whole(a.from.x) * to, whole(a.to.y) * from - whole(a.from.y) * to,
                           from - to};
      if (is_on(b, crossing)) nodes.push_back(crossing);
    }
  }
  return nodes;
}

/// Places just next to `p`: on each edge through it, or with `aside`, to both sides of those.
inline std::vector<Place> next_to(const Place& p, const std::vector<Segment>& edges, bool aside) {
  constexpr std::int64_t fine = 200;
  std::vector<Place> places;
  for (const Segment& edge : edges) {
    if (edge.from == edge.to || !is_on(edge, p)) continue;
    for (const Point along : {edge.to - edge.from, edge.from - edge.to}) {
      for (const double sideways : {-1, 1}) {
        const Place step = place_of(along * fine + perpendicular(along) * (aside ? sideways : 0));
        places.push_back({p.x * fine * fine + step.x, p.y * fine * fine + step.y, p.w * fine * fine});
      }
    }
  }
  return places;
}

/// For a place on no edge.
inline bool fills(std::span<const Point> ring, const Place& p) {
  int winding = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    const int rise = (whole(ring[i].y) * p.w > p.y ? 1 : 0) - (whole(ring[i - 1].y) * p.w > p.y ? 1 : 0);
    if (rise * side({ring[i - 1], ring[i]}, p) > 0) winding += rise;
  }
  return winding != 0;
}

struct Fill {
  int polygons = 0;
  bool stray_hole = false;
};

inline Fill fill_at(const Region& region, const Place& p) {
  Fill fill;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    int count = fills(region.closed_ring(shell), p) ? 1 : 0;
    for (std::uint32_t hole = shell + 1; hole < end; ++hole) count -= fills(region.closed_ring(hole), p) ? 1 : 0;
    fill.polygons += count == 1 ? 1 : 0;
    fill.stray_hole = fill.stray_hole || count < 0;
  }
  return fill;
}

}  // namespace elbowroom::lattice
