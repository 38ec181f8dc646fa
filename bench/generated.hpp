// Generated input that several topics share: sets of points, and shapes that are hard on one method or another.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/random.hpp"
#include "elbowroom/region.hpp"

namespace elbowroom::bench::generated {

using Points = std::vector<Point>;

inline constexpr Box unit_square{{0, 0}, {1, 1}};

template <class PointAt>
Points points(int count, const PointAt& point_at) {
  Points all(count);
  for (int i = 0; i < count; ++i) all[i] = point_at(i);
  return all;
}

inline Points uniform(int count, std::uint64_t seed = 1, const Box& box = unit_square) {
  Random random(seed);
  return points(count, [&](int) {
    return Point{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
  });
}

/// Many sets, or the CPU would learn the branches of one by heart.
inline std::vector<Points> uniform_sets(int sets, int count) {
  std::vector<Points> all(sets);
  for (int set = 0; set < sets; ++set) all[set] = uniform(count, set);
  return all;
}

inline Points sorted(int count) {
  Points all = uniform(count);
  std::sort(all.begin(), all.end());
  return all;
}

/// A hundred bell-shaped heaps, whose widths vary a hundredfold.
inline Points clustered(int count) {
  Random random(2);
  const Points centres = uniform(100);
  const auto bell = [&] { return random.share() + random.share() - random.share() - random.share(); };
  return points(count, [&](int) {
    const std::uint32_t heap = random.below(centres.size());
    return centres[heap] + Point{bell(), bell()} * (0.0005 * (heap + 1));
  });
}

inline Points grid(int side) {
  return points(side * side, [&](int i) { return Point{1.0 * (i % side), std::floor(1.0 * i / side)}; });
}

inline Points on_circle(int count) {
  Random random(3);
  return points(count, [&](int) { return direction(random.between(0, 360)); });
}

/// A slanted strip, ten thousand times as long as it is wide.
inline Points strip(int count) {
  Points all = uniform(count, 4, {{0, 0}, {1, 1e-4}});
  std::ranges::transform(all, all.begin(), Transform::rotate(30));
  return all;
}

/// Every other corner is at half the radius.
inline Region star(Point centre, double radius, int corners) {
  return Region(
      points(corners, [&](int i) { return centre + direction(360.0 * i / corners) * (radius / (1 + i % 2)); }));
}

inline Region comb(int teeth, double degrees) {
  Points ring{{1, -0.01}, {0, -0.01}};
  for (int i = 0; i <= 2 * teeth; ++i) ring.push_back({0.5 * i / teeth, 1.0 * (i % 2)});
  std::ranges::transform(ring, ring.begin(), Transform::rotate(degrees));
  return Region(ring);
}

/// Of 360 vertices a turn.
inline Region spiral(int turns) {
  Points ring(2 * 180 * turns);
  for (int i = 0; i < 180 * turns; ++i) {
    ring[i] = direction(2 * i) * (1 + i / 180.0);
    ring[ring.size() - 1 - i] = direction(2 * i) * (1.5 + i / 180.0);
  }
  return Region(ring);
}

/// A square with `side` times `side` holes.
inline Region sieve(int side) {
  Region region(Box{{-1, -1}, {1.0 * side, 1.0 * side}});
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) region.add_hole(star({1.0 * x, 1.0 * y}, 0.4, 8).ring(0));
  }
  return region;
}

}  // namespace elbowroom::bench::generated
