// Generated input. The long edges of spirals, fans, combs and slivers have boxes that all meet each other.
#pragma once

#include <cmath>
#include <vector>

#include "core/random.hpp"
#include "elbowroom/transform.hpp"

namespace elbowroom::bench {

/// Its vertices lie at random between `radius` and `1 - roughness` times that.
inline Region star(Point centre, double radius, double roughness, std::size_t count, Random& random, double start = 0) {
  std::vector<Point> ring(count);
  for (std::size_t i = 0; i < count; ++i) {
    ring[i] = centre + direction(start + 360.0 * static_cast<double>(i) / static_cast<double>(count)) *
                           (radius * (1 - roughness * random.share()));
  }
  return Region(ring);
}

/// A band half a unit wide, whose turns are one unit apart.
inline Region spiral(int turns, int edges_in_turn) {
  const int count = turns * edges_in_turn;
  const auto at = [&](int step, double out) {
    return direction(360.0 * step / edges_in_turn + 7) * (out + 1.0 * step / edges_in_turn);
  };
  std::vector<Point> ring;
  for (int step = 0; step <= count; ++step) ring.push_back(at(step, 1.5));
  for (int step = count; step >= 0; --step) ring.push_back(at(step, 1));
  return Region(ring);
}

/// Spikes from radius 5 to 100, all round.
inline Region fan(int spikes) {
  std::vector<Point> ring;
  for (int i = 0; i < 2 * spikes; ++i) ring.push_back(direction(180.0 * i / spikes) * (i % 2 == 0 ? 100 : 5));
  return Region(ring);
}

/// It fills a square of side 100, turned about its corner at (0, 0).
inline Region comb(int teeth, double degrees) {
  const double width = 50.0 / teeth;
  std::vector<Point> ring{{100, -1}, {0, -1}};
  for (int tooth = 0; tooth < teeth; ++tooth) {
    const double x = 2 * width * tooth;
    ring.insert(ring.end(), {{x, 100}, {x + width, 100}, {x + width, 0}, {x + 2 * width, 0}});
  }
  return rotated(Region(ring), degrees);
}

/// Separate triangles, 50 to 100 long, that lie side by side in three bundles of different slants.
inline Region slivers(int count) {
  Random random(3);
  Region all;
  for (int i = 0; i < count; ++i) {
    const Transform place = Transform::rotate(120.0 * (i % 3) + 20);
    const double y = 60.0 * i / count - 30;
    const Point foot{random.between(20, 30), y};
    all.add_polygon(std::vector{place(foot), place(foot + Point{random.between(50, 100), 30.0 / count}),
                                place(foot + Point{0, 90.0 / count})});
  }
  return all;
}

/// A square with a rough hole of 12 vertices in each of its unit cells.
inline Region sieve(int side) {
  Random random(4);
  Region plate(Box{{-1, -1}, {1.0 * side, 1.0 * side}});
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      plate.add_hole(star({1.0 * column, 1.0 * row}, 0.4, 0.4, 12, random).ring(0));
  }
  return plate;
}

/// Unit squares that share their sides, with one in ten missing. Each row is shifted by `stagger` from the last.
inline std::vector<Region> squares(int side, double stagger, double degrees) {
  Random random(5);
  std::vector<Region> all;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Point corner{column + stagger * (row % 2), 1.0 * row};
      if (random.below(10) != 0) all.push_back(rotated(Region(Box{corner, corner + Point{1, 1}}), degrees));
    }
  }
  return all;
}

inline std::vector<Region> discs(std::size_t count, double room_each) {
  Random random(1);
  const double side = std::sqrt(room_each * static_cast<double>(count));
  std::vector<Region> regions(count);
  for (Region& disc : regions) disc = star(Point{random.share(), random.share()} * side, 1, 0, 32, random);
  return regions;
}

/// A walk in unit steps whose heading drifts, so that it crosses itself now and then.
inline std::vector<Point> track(std::size_t count) {
  Random random(6);
  std::vector<Point> points(1);
  for (double heading = 0; points.size() < count; heading += random.between(-40, 40))
    points.push_back(points.back() + direction(heading));
  return points;
}

inline Region joined(const std::vector<Region>& regions) {
  Region all;
  for (const Region& region : regions) all.add(region);
  return all;
}

}  // namespace elbowroom::bench
