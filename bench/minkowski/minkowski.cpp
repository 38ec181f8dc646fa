// Minkowski sums, beside CGAL and Clipper2. Peers get their input in their own types.
#include "elbowroom/minkowski.hpp"

#include <cmath>
#include <vector>

#include "_peers/clipper2.hpp"
#include "core/random.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/transform.hpp"
#include "harness.hpp"
#include "minkowski/cgal.hpp"

namespace elbowroom::bench {
namespace {

namespace c2 = Clipper2Lib;

/// Clipper2's grid.
constexpr double scale = 1e7;

void require_same_area(std::string_view work, const Region& ours, double theirs) {
  require(std::abs(area(ours) - theirs) <= 1e-5 * theirs, fmt::format("{}: {} and {}", work, area(ours), theirs));
}

Region star(double radius, double roughness, std::size_t count, Random& random) {
  const double start = random.between(0, 360);
  std::vector<Point> ring(count);
  for (std::size_t i = 0; i < count; ++i) {
    ring[i] = direction(start + 360.0 * static_cast<double>(i) / static_cast<double>(count)) *
              (radius * (1 - roughness * random.share()));
  }
  return Region(ring);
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
  if (best_seconds(clipper) < best_seconds(cgal.job)) return race(work, ours, "Clipper2", clipper, goal);
  race(work, ours, "CGAL", cgal.job, goal);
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
  const Region label(Box{{-5, -1.25}, {5, 1.25}});
  const c2::Paths64 large = clipper2::from(all, scale);
  const c2::Path64 small = clipper2::from(label, scale)[0];
  const auto ours = [&] { return minkowski_sum(all, label); };
  const auto clipper = [&] { return clipper_sum(large, small); };
  require_same_area(work, ours(), clipper2::area(clipper(), scale));
  race(work, ours, "Clipper2", clipper, 10);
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
}

}  // namespace
}  // namespace elbowroom::bench

int main() { elbowroom::bench::run(); }
