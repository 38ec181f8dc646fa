// Booleans and offsets, beside the faster of Clipper2 and iOverlay. Peers get their input in their own types.
#include <array>
#include <cmath>
#include <vector>

#include "_peers/atlas.hpp"
#include "_peers/clipper2.hpp"
#include "_peers/geos.hpp"
#include "_peers/ioverlay.hpp"
#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/simplify.hpp"
#include "elbowroom/validity.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

namespace c2 = Clipper2Lib;

/// Clipper2's grid.
constexpr double scale = 1e7;

double area_of(const Region& region) { return clipper2::area(clipper2::from(region, scale), scale); }

void require_same_area(std::string_view work, double ours, double theirs, double share = 1e-5) {
  require(std::abs(ours - theirs) <= share * std::abs(ours), fmt::format("{}: {} and {}", work, ours, theirs));
}

template <class Ours, class Clipper, class IOverlay>
void race_the_faster(std::string_view work, const Ours& ours, const Clipper& clipper, const IOverlay& i_overlay) {
  if (best_seconds(clipper) < best_seconds(i_overlay)) return race(work, ours, "Clipper2", clipper, 2);
  race(work, ours, "iOverlay", i_overlay, 2);
}

Region star(Point centre, double radius, double roughness, std::size_t count, Random& random) {
  std::vector<Point> ring(count);
  for (std::size_t i = 0; i < count; ++i) {
    ring[i] = centre + direction(360.0 * static_cast<double>(i) / static_cast<double>(count)) *
                           (radius * (1 - roughness * random.share()));
  }
  return Region(ring);
}

Region nudged(const Region& region, double degrees) {
  const Point centre = region.bounds().centre();
  const Transform map =
      Transform::shift(-centre).then(Transform::rotate(degrees)).then(Transform::shift(centre + Point{0.03, 0.02}));
  std::vector<Point> points(region.points().begin(), region.points().end());
  for (Point& point : points) point = map(point);
  return {points,
          {region.ring_ends().begin(), region.ring_ends().end()},
          {region.polygon_ends().begin(), region.polygon_ends().end()}};
}

/// Each region with the next, by union, intersection, difference and xor in turn.
void pairs(std::string_view work, const std::vector<Region>& regions) {
  if (!wanted(work)) return;
  std::vector<c2::Paths64> paths;
  std::vector<ioverlay::Shape> shapes;
  for (const Region& region : regions) {
    paths.push_back(clipper2::from(region, scale));
    shapes.push_back(ioverlay::from(region));
  }
  const auto ours = [&](std::size_t i) {
    using Operation = Region (*)(const Region&, const Region&);
    return std::array<Operation, 4>{union_of, intersection, difference, symmetric_difference}[i % 4](regions[i],
                                                                                                     regions[i + 1]);
  };
  const auto clipper = [&](std::size_t i) {
    constexpr std::array types{c2::ClipType::Union, c2::ClipType::Intersection, c2::ClipType::Difference,
                               c2::ClipType::Xor};
    return c2::BooleanOp(types[i % 4], c2::FillRule::NonZero, paths[i], paths[i + 1]);
  };
  const auto i_overlay = [&](std::size_t i) {
    return ioverlay::boolean(shapes[i], shapes[i + 1], static_cast<ioverlay::Operation>(i % 4));
  };
  for (std::size_t i = 0; i + 1 < regions.size(); ++i) {
    require_same_area(work, area_of(ours(i)), clipper2::area(clipper(i), scale), 1e-4);
    require_same_area(work, area_of(ours(i)), ioverlay::area(i_overlay(i)), 1e-4);
  }
  const auto all = [&](const auto& one) {
    return [&] {
      for (std::size_t i = 0; i + 1 < regions.size(); ++i) keep(one(i));
      return 0;
    };
  };
  race_the_faster(work, all(ours), all(clipper), all(i_overlay));
}

void many(std::string_view work, const std::vector<Region>& regions) {
  if (!wanted(work)) return;
  Region all;
  for (const Region& region : regions) all.add(region);
  const c2::Paths64 paths = clipper2::from(all, scale);
  const ioverlay::Shape shape = ioverlay::from(all);
  const auto ours = [&] { return union_all(regions); };
  const auto i_overlay = [&] { return ioverlay::unite(shape); };
  require_same_area(work, area_of(ours()), ioverlay::area(i_overlay()));
  race_the_faster(
      work, ours, [&] { return c2::Union(paths, c2::FillRule::NonZero); }, i_overlay);
}

std::vector<Region> discs(std::size_t count, double room_each) {
  Random random(1);
  const double side = std::sqrt(room_each * static_cast<double>(count));
  std::vector<Region> regions(count);
  for (Region& disc : regions) disc = star(Point{random.share(), random.share()} * side, 1, 0, 32, random);
  return regions;
}

void offsets(std::string_view work, const Region& region, double distance, Join join = Join::round) {
  if (!wanted(work)) return;
  const c2::Paths64 paths = clipper2::from(region, scale);
  const auto ours = [&] { return offset(region, distance, {.join = join}); };
  const auto clipper = [&] {
    return c2::InflatePaths(paths, distance * scale, join == Join::round ? c2::JoinType::Round : c2::JoinType::Miter,
                            c2::EndType::Polygon, OffsetOptions{}.miter_limit, std::abs(distance) * scale / 800);
  };
  require_same_area(work, area_of(ours()), clipper2::area(clipper(), scale), join == Join::round ? 1e-3 : 1e-2);
  race(work, ours, "Clipper2", clipper, 3);
}

void simplification(std::string_view work, const Region& region, double tolerance) {
  if (!wanted(work)) return;
  const geos::Shape shape = geos::from(region);
  const auto ours = [&] { return simplify(region, tolerance); };
  const auto theirs = [&] { return geos::Shape(GEOSTopologyPreserveSimplify(shape.get(), tolerance)); };
  const Region result = ours();
  const Region other = geos::region_of(theirs());
  require_same_area(work, area_of(result), area_of(other), 1e-2);
  require(is_valid(result) && result.vertex_count() <= other.vertex_count() * 11 / 10, work);
  race(work, ours, "GEOS", theirs, 2);
}

void run() {
  Random random(1);
  std::vector<Region> small(1001);
  for (Region& region : small)
    region = star({random.between(0, 6), random.between(0, 6)}, 10, 0.5, 8 + random.below(13), random);
  pairs("boolean, 1,000 pairs of 8 to 20 vertices", small);
  const auto turning = [](const Region& region) {
    return std::vector{region, nudged(region, 1), nudged(region, 5), nudged(region, 20), nudged(region, 0.1)};
  };
  const Region canada = repair(atlas::canada());
  pairs("boolean, 4 pairs of 1,077 vertices (Austria)", turning(atlas::austria()));
  pairs("boolean, 4 pairs of 68,000 vertices (Canada)", turning(canada));
  pairs("boolean, 4 pairs of spiky stars of 2,000", turning(star({}, 10, 0.8, 2000, random)));

  std::vector<Region> counties = atlas::counties();
  for (Region& county : counties) {
    if (!is_valid(county)) county = repair(county);  // the peers would each take them in their own way
  }
  many("union of the counties", counties);
  many("union of 10,000 discs", discs(10000, 3));
  many("union of 10,000 discs, 30 deep", discs(10000, 0.1));
  if (const char* work = "union of 100,000 discs"; wanted(work)) {
    const std::vector<Region> large = discs(100000, 3);
    const std::vector<Region> tenth = discs(10000, 3);
    const auto ten_times = [&] {
      for (int i = 0; i < 10; ++i) keep(union_all(tenth));
      return 0;
    };
    race(
        work, [&] { return union_all(large); }, "ours, 10,000 ten times", ten_times, 0.8);
  }

  offsets("offset of Canada by 0.01 degrees", canada, 0.01);
  offsets("offset of Canada by 0.3 degrees", canada, 0.3);
  offsets("offset of Canada by -0.1 degrees", canada, -0.1);
  offsets("offset of Canada by 0.1 degrees, mitred", canada, 0.1, Join::miter);
  offsets("offset of 12 vertices", star({}, 10, 0.5, 12, random), 1);

  simplification("simplify Canada within 0.02 degrees", canada, 0.02);
  simplification("simplify Canada within 0.3 degrees", canada, 0.3);
}

}  // namespace
}  // namespace elbowroom::bench

int main() { elbowroom::bench::run(); }
