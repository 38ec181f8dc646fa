// Minkowski sums, beside CGAL and Clipper2. Peers get their input in their own types.
#include "elbowroom/minkowski.hpp"

#include <cmath>
#include <vector>

#include "_peers/atlas.hpp"
#include "_peers/clipper2.hpp"
#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/transform.hpp"
#include "minkowski/cgal.hpp"
#include "overlay/races.hpp"
#include "overlay/shapes.hpp"

namespace elbowroom::bench {
namespace {

namespace c2 = Clipper2Lib;

/// Centred on (0, 0), and turned at random.
Region star(double radius, double roughness, std::size_t count, Random& random) {
  const double start = random.between(0, 360);
  return bench::star({}, radius, roughness, count, random, start);
}

std::vector<std::array<double, 2>> pairs_of(const Region& region) {
  std::vector<std::array<double, 2>> pairs;
  for (const Point point : region.ring(0)) pairs.push_back({point.x, point.y});
  return pairs;
}

/// Clipper2 sweeps only the outline of each ring of `large`, so a copy of the ring fills the middle.
c2::Paths64 clipper_sum(const c2::Paths64& large, const c2::Path64& small) {
  c2::Paths64 parts;
  for (const c2::Path64& ring : large) {
    for (c2::Path64& part : c2::MinkowskiSum(small, ring, true)) parts.push_back(std::move(part));
    parts.push_back(c2::TranslatePath(ring, small[0].x, small[0].y));
    parts.push_back(c2::TranslatePath(small, ring[0].x, ring[0].y));
  }
  return c2::Union(parts, c2::FillRule::NonZero);
}

void pair(std::string_view work, const Region& a, const Region& b, double goal) {
  if (!wanted(work)) return;
  const c2::Paths64 large = clipper2::from(a, scale);
  const c2::Path64 small = clipper2::from(b, scale)[0];
  const CgalSum cgal = cgal_sum(pairs_of(a), pairs_of(b));
  const auto ours = [&] { return minkowski_sum(a, b); };
  const auto clipper = [&] { return c2::MinkowskiSum(small, large[0], true); };
  require_same_area(work, ours(), cgal.area);
  race_fastest(work, ours, {{"Clipper2", clipper}, {"CGAL", cgal.job}}, goal);
}

void many_rings(std::string_view work, const Region& region, const Region& shape, double goal) {
  if (!wanted(work)) return;
  const c2::Paths64 large = clipper2::from(region, scale);
  const c2::Path64 small = clipper2::from(shape, scale)[0];
  const auto ours = [&] { return minkowski_sum(region, shape); };
  const auto clipper = [&] { return clipper_sum(large, small); };
  require_same_area(work, ours(), clipper2::area(clipper(), scale));
  race(work, ours, "Clipper2", clipper, goal);
}

void sweep(std::string_view work, std::span<const Point> points, const Region& shape) {
  if (!wanted(work)) return;
  const Lines line(points);
  c2::Path64 path;
  for (const Point point : points) path.emplace_back(point.x * scale, point.y * scale);
  const c2::Path64 small = clipper2::from(shape, scale)[0];
  const auto ours = [&] { return minkowski_sum(line, shape); };
  const auto clipper = [&] {
    return c2::Union(c2::MinkowskiSum(small, path, false), {c2::TranslatePath(small, path[0].x, path[0].y)},
                     c2::FillRule::NonZero);
  };
  require_same_area(work, ours(), clipper2::area(clipper(), scale));
  race(work, ours, "Clipper2", clipper, twice);
}

/// Clipper2 sweeps the turned shape, which has the origin inside it, along each ring, and takes that away.
void eroding(std::string_view work, const Region& container, const Region& shape) {
  if (!wanted(work)) return;
  const c2::Paths64 rings = clipper2::from(container, scale);
  const c2::Path64 turned = clipper2::from(rotated(shape, 180), scale)[0];
  const auto ours = [&] { return erosion(container, shape); };
  const auto clipper = [&] {
    c2::Paths64 swept;
    for (const c2::Path64& ring : rings) {
      for (c2::Path64& part : c2::MinkowskiSum(turned, ring, true)) swept.push_back(std::move(part));
      swept.push_back(c2::TranslatePath(turned, ring[0].x, ring[0].y));
    }
    return c2::Difference(rings, swept, c2::FillRule::NonZero);
  };
  require_same_area(work, ours(), clipper2::area(clipper(), scale), 1e-4);
  race(work, ours, "Clipper2", clipper, twice);
}

/// Turned rectangles and L shapes, strewn so that the sums of neighbours often overlap.
void obstacles(std::string_view work, std::size_t count) {
  if (!wanted(work)) return;
  Random random(2);
  const double side = 20 * std::sqrt(static_cast<double>(count));
  Region all;
  for (std::size_t i = 0; i < count; ++i) {
    const double w = random.between(2, 10);
    const double h = random.between(2, 10);
    const Region one =
        i % 2 == 0 ? Region(Box{{}, {w, h}}) : Region{{0, 0}, {w, 0}, {w, h / 3}, {w / 3, h / 3}, {w / 3, h}, {0, h}};
    const Region turned = rotated(one, random.between(0, 360));
    all.add(shifted(turned, Point{random.share(), random.share()} * side));
  }
  many_rings(work, all, Region(Box{{-5, -1.25}, {5, 1.25}}), 10);
}

void run() {
  Random random(1);
  const auto stars = [&](std::string_view work, std::size_t large, std::size_t small, double roughness, double goal) {
    const Region a = star(10, roughness, large, random);
    pair(work, a, star(3, roughness, small, random), goal);
  };
  stars("convex, 8 and 8 vertices", 8, 8, 0, 50);
  stars("concave, 20 and 20 vertices", 20, 20, 0.5, 5);
  stars("concave, 100 and 100 vertices", 100, 100, 0.5, 5);
  stars("concave, 500 and 50 vertices", 500, 50, 0.5, 5);
  obstacles("a rectangle and 1,000 obstacles, united", 1000);
  obstacles("a rectangle and 10,000 obstacles, united", 10000);

  const Region austria = repair(atlas::austria());
  const Region cog = star(0.1, 0.5, 10, random);
  const Region chip = rotated(Region(Box{{-0.06, -0.02}, {0.06, 0.02}}), 25);
  pair("Austria and a 16-gon", austria, star(0.2, 0, 16, random), twice);
  pair("Austria and a star", austria, cog, twice);
  pair("a spiral of 40 turns and a star", spiral(40, 24), cog, level);
  pair("a fan of 100 and a star", fan(100), cog, level);
  pair("a slanted comb of 100 and a star", repair(comb(100, 40)), cog, level);
  many_rings("Norway and a rectangle", repair(atlas::country("Norway")), chip, twice);
  many_rings("900 holes and a star", sieve(30), cog, twice);
  sweep("a rectangle swept along 10 vertices", track(10), scaled(chip, 10));
  sweep("a star swept along 5,000 vertices", track(5000), scaled(cog, 10));
  eroding("erosion of 12 vertices by a rectangle", star(1, 0.5, 12, random), chip);
  eroding("erosion of Austria by a star", austria, cog);
  eroding("erosion of 900 holes by a rectangle", sieve(30), chip);
}

}  // namespace
}  // namespace elbowroom::bench

int main() { elbowroom::bench::run(); }
