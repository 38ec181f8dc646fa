// Pairs of regions of the kinds that break boolean operations.
#pragma once

#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "elbowroom/booleans.hpp"

namespace elbowroom {

inline std::uint64_t hard_pair_count() {
  const char* wanted = std::getenv("ELBOWROOM_HARD_PAIRS");
  return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 2400;
}

class HardPairs {
 public:
  explicit HardPairs(std::uint64_t seed) : random_(seed), kind_(seed % 8) {
    const std::uint32_t where = random_.below(16);
    if (random_.below(4) != 0) place_ = Transform::rotate(random_.between(0, 360));
    if (where < 5) place_ = place_.then(Transform::shift({512000.3, 6210000.7}));
    if (where >= 12) {
      const double scale = std::array{1e-9, 1e9, 0.1, 1 / 3.0}[where - 12];
      place_ = place_.then(Transform::scale(scale, scale));
    }
    if (where == 11 && random_.below(16) == 0) {
      const double scale = std::array{1e-300, 1e-160, 1e160, 1e300}[random_.below(4)];
      place_ = place_.then(Transform::scale(scale, scale));
    }
  }

  std::pair<Region, Region> next() {
    Region a = region();
    if (kind_ == 6) return {a, nudged(a)};
    if (kind_ == 7) a = fed_back(a);
    return {a, region()};
  }

  /// A point among them.
  Point sample() { return place_({random_.between(-5, 5), random_.between(-5, 5)}); }

 private:
  using Ring = std::vector<Point>;

  Point anywhere() { return {random_.between(-4, 4), random_.between(-4, 4)}; }
  Point on_lattice() { return {random_.below(7) - 3.0, random_.below(7) - 3.0}; }

  Ring ring() {
    Ring points;
    const std::uint32_t count = 3 + random_.below(random_.below(8) == 0 ? 24 : 7);
    switch (kind_) {
      case 0:  // nearly collinear edges
        for (std::uint32_t i = 0; i < count; ++i)
          points.push_back(random_.below(5) == 0 ? anywhere() : Point{1, 0.3} * random_.between(-4, 4));
        break;
      case 1:  // nearly concurrent edges
        for (std::uint32_t i = 0; i < count; i += 2) {
          const Point arm = anywhere();
          points.insert(points.end(), {Point{0.1, 0.7} + arm, Point{0.1, 0.7} - arm * random_.between(0.2, 1)});
        }
        break;
      case 2: {  // rooms that share walls
        const Point a = on_lattice();
        const Point b = on_lattice();
        points = {a, {b.x, a.y}, b, {a.x, b.y}};
        break;
      }
      case 3: {  // slivers, and holes as thin as a hair
        const Segment side{anywhere(), anywhere()};
        const Point aside = random_.below(3) == 0
                                ? anywhere()
                                : anywhere() * std::ldexp(1.0, -30 - static_cast<int>(random_.below(30)));
        points = {side.from, side.to, side.at(random_.share()) + aside};
        break;
      }
      default:  // tangles, on a lattice or not
        for (std::uint32_t i = 0; i < count; ++i)
          points.push_back(kind_ == 4 || kind_ == 7 ? on_lattice() : anywhere());
    }
    for (Point& point : points) point = place_(point);
    return points;
  }

  Region region() {
    Region result;
    for (std::uint32_t polygons = 1 + random_.below(kind_ == 2 || kind_ == 3 ? 5 : 2); polygons > 0; --polygons) {
      result.add_polygon(ring());
      while (random_.below(4) == 0) result.add_hole(ring());
    }
    return result;
  }

  Region nudged(const Region& original) {
    const auto step = [&](double value) {
      return random_.below(2) == 0 ? value : std::nextafter(value, random_.below(2) == 0 ? infinity : -infinity);
    };
    Region result;
    for (std::size_t index = 0; index < original.ring_count(); ++index) {
      Ring points;
      for (const Point point : original.ring(index)) points.push_back({step(point.x), step(point.y)});
      result.add_polygon(points);
    }
    return result;
  }

  /// The result of twenty operations, each on the last and on one of a few regions whose edges it has met before.
  Region fed_back(Region result) {
    const Region others[] = {Region(ring()), Region(ring()), Region(ring())};
    for (int depth = 0; depth < 20; ++depth) {
      const Region& other = others[random_.below(3)];
      const auto operation = std::array<Region (*)(const Region&, const Region&), 4>{
          union_of, difference, symmetric_difference, symmetric_difference}[random_.below(4)];
      result = operation(result, other);
    }
    return result;
  }

  Random random_;
  std::uint64_t kind_;
  Transform place_;
};

}  // namespace elbowroom
