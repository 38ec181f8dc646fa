// Simplification, beside the simplifier of GEOS that preserves topology.
#include "elbowroom/simplify.hpp"

#include "_peers/geos.hpp"
#include "elbowroom/validity.hpp"
#include "overlay/jobs.hpp"
#include "overlay/races.hpp"
#include "overlay/shapes.hpp"

namespace elbowroom::bench {
namespace {

void simplifying(std::string_view work, const std::vector<Region>& regions, double tolerance, double goal = twice) {
  if (!wanted(work)) return;
  std::vector<geos::Shape> shapes(regions.size());
  std::ranges::transform(regions, shapes.begin(), geos::from);
  const auto ours = [&](std::size_t i) { return simplify(regions[i], tolerance); };
  const auto theirs = [&](std::size_t i) {
    return geos::Shape(GEOSTopologyPreserveSimplify(shapes[i].get(), tolerance));
  };
  Region own, other;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    require(is_valid(ours(i)), work);
    own.add(ours(i));
    other.add(geos::region_of(theirs(i)));
  }
  require_same_area(work, own, area(other, as_given), 1e-2);
  require(own.vertex_count() <= other.vertex_count() * 11 / 10, work);
  race(work, for_each_of(regions.size(), ours), "GEOS", for_each_of(regions.size(), theirs), goal);
}

}  // namespace

void race_simplification(const Maps& maps) {
  simplifying("simplify Canada within 0.02 degrees", {maps.canada}, 0.02);
  simplifying("simplify Canada within 0.3 degrees", {maps.canada}, 0.3);
  simplifying("simplify Norway within 0.05 degrees", {maps.norway}, 0.05);
  simplifying("simplify each county within 0.01 degrees", maps.counties, 0.01);
  simplifying("simplify 2,500 holes", {sieve(50)}, 0.05);
  simplifying("simplify a spiral of 100 turns", {spiral(100, 200)}, 0.1, level);
  simplifying("simplify a fan of 1,000", {fan(1000)}, 1, level);
  simplifying("simplify a slanted comb of 500", {comb(500, 40)}, 0.05, level);
}

}  // namespace elbowroom::bench
