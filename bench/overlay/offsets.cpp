// Offsets, beside the faster of Clipper2 and GEOS, at the same arc tolerance.
#include "_peers/clipper2.hpp"
#include "_peers/geos.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/offset.hpp"
#include "overlay/jobs.hpp"
#include "overlay/races.hpp"
#include "overlay/shapes.hpp"

namespace elbowroom::bench {
namespace {

namespace c2 = Clipper2Lib;

constexpr double thrice = 3;

void against_peers(std::string_view work, const std::function<Region()>& ours, const c2::Paths64& paths,
                   c2::EndType ends, const geos::Shape& shape, double distance, Join join, double goal) {
  const auto kind = static_cast<std::size_t>(join);
  const double limit = OffsetOptions{}.miter_limit;
  const auto clipper = [&] {
    using enum c2::JoinType;
    return c2::InflatePaths(paths, distance * scale, std::array{Round, Miter, Bevel}[kind], ends, limit,
                            std::abs(distance) * scale / 800);
  };
  const auto by_geos = [&] {
    constexpr std::array joins{GEOSBUF_JOIN_ROUND, GEOSBUF_JOIN_MITRE, GEOSBUF_JOIN_BEVEL};
    return geos::Shape(GEOSBufferWithStyle(shape.get(), distance, 16, GEOSBUF_CAP_ROUND, joins[kind], limit));
  };
  require_same_area(work, ours(), clipper2::area(clipper(), scale), join == Join::round ? 1e-3 : 1e-2);
  std::vector<Rival> peers{{"Clipper2", clipper}};
  if (goal > level) peers.emplace_back("GEOS", by_geos);  // it takes many seconds over the hard cases
  race_fastest(work, ours, peers, goal);
}

void of_region(std::string_view work, const Region& region, double distance, double goal, Join join = Join::round) {
  if (!wanted(work)) return;
  const auto ours = [&] { return offset(region, distance, {.join = join}); };
  against_peers(work, ours, clipper2::from(region, scale), c2::EndType::Polygon, geos::from(region), distance, join,
                goal);
}

void of_line(std::string_view work, std::span<const Point> points, double distance, Join join = Join::round) {
  if (!wanted(work)) return;
  const Lines line(points);
  c2::Paths64 paths(1);
  for (const Point point : points) paths[0].emplace_back(point.x * scale, point.y * scale);
  const auto ours = [&] { return offset(line, distance, {.join = join}); };
  against_peers(work, ours, paths, c2::EndType::Round, geos::line_through(points), distance, join, twice);
}

Region quadrilaterals(std::size_t count) {
  Random random(8);
  const double side = std::sqrt(5.0 * static_cast<double>(count));
  std::vector<Region> all(count);
  for (Region& one : all) one = star(Point{random.share(), random.share()} * side, 0.7, 0.2, 4, random, 30);
  return union_all(all);
}

}  // namespace

void race_offsets(const Maps& maps) {
  of_region("offset of Canada by 0.01 degrees", maps.canada, 0.01, thrice);
  of_region("offset of Canada by 0.3 degrees", maps.canada, 0.3, thrice);
  of_region("offset of Canada by -0.1 degrees", maps.canada, -0.1, thrice);
  of_region("offset of Canada by 0.1 degrees, mitred", maps.canada, 0.1, thrice, Join::miter);
  Random random(1);
  const Region small = star({}, 10, 0.5, 12, random);
  of_region("offset of 12 vertices", small, 1, thrice);
  of_region("offset of 12 vertices, mitred", small, 1, twice, Join::miter);
  of_region("offset of 12 vertices, inward", small, -1, twice);
  of_region("offset of a rectangle, mitred", rotated(Region(Box{{}, {5, 3}}), 20), 1, twice, Join::miter);
  of_region("offset of Norway by 0.05 degrees, bevelled", maps.norway, 0.05, twice, Join::bevel);
  of_region("offset of Chile by -0.05 degrees, mitred", maps.chile, -0.05, twice, Join::miter);
  of_region("offset of Indonesia by 0.1 degrees", maps.indonesia, 0.1, twice);
  of_region("offset of Austria by 2 degrees", maps.austria, 2, twice);
  of_region("offset of Austria by 0.5 degrees, mitred", maps.austria, 0.5, twice, Join::miter);
  of_region("offset of 2,500 holes, inward", sieve(50), -0.15, twice);
  of_region("offset of 10,000 scattered quadrilaterals", quadrilaterals(10000), 0.1, twice);
  of_region("offset of 10,000 scattered quadrilaterals, merging them", quadrilaterals(10000), 1.5, twice);
  of_region("offset of a spiral of 300 turns", spiral(300, 24), 0.1, level);
  of_region("offset of a spiral of 300 turns, closing it", spiral(300, 24), 2, level);
  of_region("offset of a fan of 500", fan(500), 0.1, level);
  of_region("offset of a slanted comb of 1,000, mitred", comb(1000, 40), 0.01, level, Join::miter);
  of_region("offset of a slanted comb of 300, closing it", comb(300, 40), 1, level);
  of_region("offset of 300 slivers", slivers(300), 0.05, level);
  of_line("offset of a track of 10 vertices", track(10), 0.5);
  of_line("offset of a track of 20,000 vertices", track(20000), 0.5);
  of_line("offset of a track of 20,000 vertices, wide", track(20000), 10);
  of_line("offset of a track of 20,000 vertices, mitred", track(20000), 2, Join::miter);
}

}  // namespace elbowroom::bench
