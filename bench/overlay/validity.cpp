// The check of validity, beside GEOS.
#include "elbowroom/validity.hpp"

#include "_peers/geos.hpp"
#include "overlay/jobs.hpp"
#include "overlay/races.hpp"
#include "overlay/shapes.hpp"

namespace elbowroom::bench {
namespace {

void checking(std::string_view work, const std::vector<Region>& regions, double goal = twice) {
  if (!wanted(work)) return;
  std::vector<geos::Shape> shapes(regions.size());
  std::ranges::transform(regions, shapes.begin(), geos::from);
  const auto ours = [&](std::size_t i) { return is_valid(regions[i]); };
  const auto theirs = [&](std::size_t i) { return GEOSisValid(shapes[i].get()) == 1; };
  for (std::size_t i = 0; i < regions.size(); ++i) require(ours(i) == theirs(i), work);
  race(work, for_each_of(regions.size(), ours), "GEOS", for_each_of(regions.size(), theirs), goal);
}

}  // namespace

void race_validity(const Maps& maps) {
  checking("validity of each county", maps.counties);
  checking("validity of each country", maps.countries);
  checking("validity of each of 900 squares", squares(32, 0, 30));
  checking("validity of 10,000 holes", {sieve(100)});
  checking("validity of a closed track of 50,000 vertices", {Region(track(50000))});
  checking("validity of a spiral of 300 turns", {spiral(300, 24)}, level);
  checking("validity of a fan of 2,000", {fan(2000)}, level);
  checking("validity of a slanted comb of 1,000", {comb(1000, 40)}, level);
  checking("validity of 1,500 slivers", {slivers(1500)}, level);
}

}  // namespace elbowroom::bench
