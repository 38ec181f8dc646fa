// The union of many, and repair, beside the faster of Clipper2 and iOverlay. GEOS takes several times as long.
#include "_peers/clipper2.hpp"
#include "_peers/ioverlay.hpp"
#include "elbowroom/booleans.hpp"
#include "overlay/jobs.hpp"
#include "overlay/races.hpp"
#include "overlay/shapes.hpp"

namespace elbowroom::bench {
namespace {

/// The peers fill all the rings of `all` by the non-zero rule.
void against_fill(std::string_view work, const std::function<Region()>& ours, const Region& all, double goal) {
  const Clipper2Lib::Paths64 paths = clipper2::from(all, scale);
  const ioverlay::Shape shape = ioverlay::from(all);
  const auto clipper = [&] { return Clipper2Lib::Union(paths, Clipper2Lib::FillRule::NonZero); };
  const auto i_overlay = [&] { return ioverlay::unite(shape); };
  require_same_area(work, ours(), ioverlay::area(i_overlay()));
  race_fastest(work, ours, {{"Clipper2", clipper}, {"iOverlay", i_overlay}}, goal);
}

void many(std::string_view work, const std::vector<Region>& regions, double goal = twice) {
  if (wanted(work))
    against_fill(
        work, [&] { return union_all(regions); }, joined(regions), goal);
}

void repairing(std::string_view work, const Region& region, double goal = twice) {
  if (wanted(work))
    against_fill(
        work, [&] { return repair(region); }, region, goal);
}

void growth(std::string_view work) {
  if (!wanted(work)) return;
  const std::vector<Region> large = discs(100000, 3);
  const std::vector<Region> tenth = discs(10000, 3);
  const auto ours = [&] { return union_all(large); };
  race(work, ours, "ours, 10,000 ten times", for_each_of(10, [&](std::size_t) { return union_all(tenth); }), 0.8);
}

std::vector<Region> polygons_of(const Region& region) {
  std::vector<Region> polygons(region.polygon_count());
  for (std::size_t i = 0; i < polygons.size(); ++i) polygons[i] = region.polygon(i);
  return polygons;
}

Region scribble(std::size_t count) {
  Random random(7);
  std::vector<Point> ring(count);
  for (Point& point : ring) point = {random.between(0, 100), random.between(0, 100)};
  return Region(ring);
}

}  // namespace

void race_unions(const Maps& maps) {
  many("union of the counties", maps.counties);
  many("union of all countries", maps.countries);
  many("union of 10 discs", discs(10, 3));
  many("union of 10,000 discs", discs(10000, 3));
  many("union of 10,000 discs, 30 deep", discs(10000, 0.1));
  many("union of 10,000 discs, mostly apart", discs(10000, 60));
  growth("union of 100,000 discs");
  many("union of a grid of 20 squares", squares(5, 0, 0));
  many("union of a grid of 36,000 squares", squares(200, 0, 0));
  many("union of a grid of 36,000 squares, turned", squares(200, 0, 30));
  many("union of a wall of 36,000 bricks", squares(200, 0.5, 0));
  many("union of 3,000 slivers", polygons_of(slivers(3000)), level);

  repairing("repair Norway", maps.norway);
  repairing("repair 10,000 holes", sieve(100));
  repairing("repair a scribble of 10 vertices", scribble(10));
  repairing("repair a scribble of 500 vertices", scribble(500), level);
  repairing("repair a closed track of 50,000 vertices", Region(track(50000)));
  repairing("repair a spiral of 600 turns", spiral(600, 24), level);
  repairing("repair a fan of 3,000", fan(3000), level);
}

}  // namespace elbowroom::bench
