// Booleans of two regions, beside the fastest of Clipper2, iOverlay and GEOS.
#include "elbowroom/booleans.hpp"

#include <array>
#include <optional>

#include "_peers/clipper2.hpp"
#include "_peers/geos.hpp"
#include "_peers/ioverlay.hpp"
#include "overlay/jobs.hpp"
#include "overlay/races.hpp"
#include "overlay/shapes.hpp"

namespace elbowroom::bench {
namespace {

namespace c2 = Clipper2Lib;

/// Those that take seconds over an input, and ten times as long as another, are left out.
enum class Peers : std::uint8_t { all, without_geos, ioverlay_alone };

/// Each region with the next, by union, intersection, difference and xor in turn, or by the `only` one of those.
void pairs(std::string_view work, const std::vector<Region>& regions, double goal, Peers entered = Peers::all,
           std::optional<ioverlay::Operation> only = {}) {
  if (!wanted(work)) return;
  std::vector<c2::Paths64> paths;
  std::vector<ioverlay::Shape> shapes;
  std::vector<geos::Shape> geometries;
  for (const Region& region : regions) {
    paths.push_back(clipper2::from(region, scale));
    shapes.push_back(ioverlay::from(region));
    geometries.push_back(geos::from(region));
  }
  const auto kind = [&](std::size_t i) { return only ? static_cast<std::size_t>(*only) : i % 4; };
  const auto ours = [&](std::size_t i) {
    using Operation = Region (*)(const Region&, const Region&);
    constexpr std::array<Operation, 4> operations{union_of, intersection, difference, symmetric_difference};
    return operations[kind(i)](regions[i], regions[i + 1]);
  };
  const auto clipper = [&](std::size_t i) {
    using enum c2::ClipType;
    return c2::BooleanOp(std::array{Union, Intersection, Difference, Xor}[kind(i)], c2::FillRule::NonZero, paths[i],
                         paths[i + 1]);
  };
  const auto i_overlay = [&](std::size_t i) {
    return ioverlay::boolean(shapes[i], shapes[i + 1], static_cast<ioverlay::Operation>(kind(i)));
  };
  const auto by_geos = [&](std::size_t i) {
    constexpr std::array operations{GEOSUnion, GEOSIntersection, GEOSDifference, GEOSSymDifference};
    return geos::Shape(operations[kind(i)](geometries[i].get(), geometries[i + 1].get()));
  };
  const std::size_t count = regions.size() - 1;
  for (std::size_t i = 0; i < count; ++i) {
    if (entered != Peers::ioverlay_alone) require_same_area(work, ours(i), clipper2::area(clipper(i), scale), 1e-4);
    require_same_area(work, ours(i), ioverlay::area(i_overlay(i)), 1e-4);
  }
  std::vector<Rival> peers{{"iOverlay", for_each_of(count, i_overlay)}};
  if (entered != Peers::ioverlay_alone) peers.emplace_back("Clipper2", for_each_of(count, clipper));
  if (entered == Peers::all) peers.emplace_back("GEOS", for_each_of(count, by_geos));
  race_fastest(work, for_each_of(count, ours), peers, goal);
}

std::vector<Region> turning(const Region& region) {
  const auto nudged = [&](double degrees) {
    return shifted(rotated(region, degrees, region.bounds().centre()), {0.03, 0.02});
  };
  return {region, nudged(1), nudged(5), nudged(20), nudged(0.1)};
}

/// All four booleans of the two.
void hard_pair(std::string_view work, const Region& a, const Region& b, Peers entered = Peers::without_geos) {
  pairs(work, {a, b, a, b, a}, level, entered);
}

/// A small star on one of its vertices.
void against_tiny(std::string_view work, const Region& large, double radius, ioverlay::Operation operation) {
  Random random(2);
  const Point spot = large.points()[large.points().size() / 3];
  pairs(work, {large, star(spot, radius, 0.5, 10, random)}, twice, Peers::all, operation);
}

void clipping(std::string_view work, std::span<const Point> points, const Region& region) {
  if (!wanted(work)) return;
  const Lines line(points);
  c2::Paths64 open(1);
  for (const Point point : points) open[0].emplace_back(point.x * scale, point.y * scale);
  const c2::Paths64 rings = clipper2::from(region, scale);
  const geos::Shape string = geos::line_through(points);
  const geos::Shape shape = geos::from(region);
  const auto ours = [&] { return intersection(line, region); };
  const auto by_geos = [&] { return geos::Shape(GEOSIntersection(string.get(), shape.get())); };
  const auto clipper = [&] {
    c2::Clipper64 job;
    job.AddOpenSubject(open);
    job.AddClip(rings);
    c2::Paths64 closed, pieces;
    job.Execute(c2::ClipType::Intersection, c2::FillRule::NonZero, closed, pieces);
    return pieces;
  };
  double theirs = 0;
  GEOSLength(by_geos().get(), &theirs);
  require(theirs > 0 && std::abs(length(ours()) - theirs) <= 1e-9 * theirs, work);
  race_fastest(work, ours, {{"Clipper2", clipper}, {"GEOS", by_geos}}, twice);
}

}  // namespace

void race_booleans(const Maps& maps) {
  Random random(1);
  std::vector<Region> small(1001);
  for (Region& region : small)
    region = star({random.between(0, 6), random.between(0, 6)}, 10, 0.5, 8 + random.below(13), random);
  pairs("boolean, 1,000 pairs of 8 to 20 vertices", small, twice);
  pairs("boolean, 4 pairs of 1,077 vertices (Austria)", turning(maps.austria), twice);
  pairs("boolean, 4 pairs of 68,000 vertices (Canada)", turning(maps.canada), twice);
  pairs("boolean, 4 pairs of spiky stars of 2,000", turning(star({}, 10, 0.8, 2000, random)), twice,
        Peers::without_geos);
  pairs("boolean, 4 pairs of Norway", turning(maps.norway), twice);
  pairs("boolean, 4 pairs of Indonesia", turning(maps.indonesia), twice);
  pairs("boolean, 4 pairs of Chile", turning(maps.chile), twice);
  pairs("boolean, Norway and itself", std::vector(5, maps.norway), twice);
  pairs("boolean, 4 pairs of 2,500 holes", turning(sieve(50)), twice, Peers::without_geos);

  for (Region& region : small) {
    const Point corner{1.0 * random.below(4), 1.0 * random.below(4)};
    region = Region(Box{corner, corner + Point{1.0 + random.below(4), 1.0 + random.below(4)}});
  }
  pairs("boolean, 1,000 pairs of rectangles on a grid", small, twice);
  for (Region& region : small) region = star({random.between(0, 30), random.between(0, 30)}, 10, 0.5, 12, random);
  pairs("boolean, 1,000 small pairs, half of them apart", small, twice);

  using enum ioverlay::Operation;
  against_tiny("boolean, Canada and a tiny star, intersection", maps.canada, 0.2, intersection);
  against_tiny("boolean, Canada and a tiny star, difference", maps.canada, 0.2, difference);
  against_tiny("boolean, Austria and a tiny star, intersection", maps.austria, 0.2, intersection);
  against_tiny("boolean, 10,000 holes and a tiny star, intersection", sieve(100), 2, intersection);
  against_tiny("boolean, 10,000 holes and a tiny star, union", sieve(100), 2, union_of);

  clipping("clip a track of 10 vertices to a star", track(10), star({}, 4, 0.5, 12, random));
  clipping("clip a track of 20,000 vertices to 10,000 holes", track(20000), shifted(sieve(100), {-50, -50}));
  clipping("clip a segment to Canada", std::array{Point{-70, 46}, Point{-60, 48}}, maps.canada);

  const Region bar = rotated(Region(Box{{-150, 20}, {150, 23}}), 10);
  hard_pair("boolean, a spiral of 5 turns and its copy", spiral(5, 16), shifted(spiral(5, 16), {0.2, 0.1}));
  hard_pair("boolean, a spiral of 300 turns and its copy", spiral(300, 24), shifted(spiral(300, 24), {0.2, 0.1}),
            Peers::ioverlay_alone);
  hard_pair("boolean, a spiral of 500 turns and a bar", spiral(500, 7), bar, Peers::ioverlay_alone);
  hard_pair("boolean, a fan of 50 and a bar", fan(50), bar);
  hard_pair("boolean, a fan of 1,500 and a bar", fan(1500), bar);
  hard_pair("boolean, a slanted comb of 1,500 and a bar", comb(1500, 40), bar);
  hard_pair("boolean, two slanted combs of 100 that cross", comb(100, 40), comb(100, 10));
  hard_pair("boolean, 2,000 slivers and a bar", slivers(2000), bar);
  hard_pair("boolean, two grids of 2,000 squares", union_all(squares(50, 0, 0)), union_all(squares(47, 0.5, 0)));
}

}  // namespace elbowroom::bench
