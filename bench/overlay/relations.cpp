// Relations of plain regions, beside the fastest of GEOS and tg. Like ours, neither has an index from beforehand.
// The topic `collide` races shapes that are prepared.
#include "elbowroom/relations.hpp"

#include "_peers/geos.hpp"
#include "_peers/tg.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/offset.hpp"
#include "overlay/jobs.hpp"
#include "overlay/races.hpp"
#include "overlay/shapes.hpp"

namespace elbowroom::bench {
namespace {

struct Relation {
  std::string_view name;
  bool (*ours)(const Region&, const Region&);
  char (*by_geos)(const GEOSGeometry*, const GEOSGeometry*);
  char (*by_prepared_geos)(const GEOSPreparedGeometry*, const GEOSGeometry*);
  bool (*by_tg)(const tg_geom*, const tg_geom*);
};

/// Without an index tg takes quadratic time, so large pairs have the building of one in their time.
enum class Index : bool { none, built };

/// Each of `seconds` with the one of `firsts` at its position, or with the only one.
void relating(const Relation& relation, std::string_view input, const std::vector<Region>& firsts,
              const std::vector<Region>& seconds, double goal, Index index) {
  const std::string work = fmt::format("{}, {}", relation.name, input);
  if (!wanted(work)) return;
  struct Copies {
    explicit Copies(const Region& region) : geos(geos::from(region)), tg(tg::from(region, TG_NONE)) {}
    geos::Shape geos;
    tg::Shape tg;
  };
  const std::vector<Copies> a(firsts.begin(), firsts.end());
  const std::vector<Copies> b(seconds.begin(), seconds.end());
  const auto first = [&](std::size_t i) { return std::min(i, a.size() - 1); };
  const auto ours = [&](std::size_t i) { return relation.ours(firsts[first(i)], seconds[i]); };
  const auto by_geos = [&](std::size_t i) {
    if (index == Index::none) return relation.by_geos(a[first(i)].geos.get(), b[i].geos.get()) == 1;
    const GEOSPreparedGeometry* prepared = GEOSPrepare(a[first(i)].geos.get());
    const bool holds = relation.by_prepared_geos(prepared, b[i].geos.get()) == 1;
    GEOSPreparedGeom_destroy(prepared);
    return holds;
  };
  const auto by_tg = [&](std::size_t i) {
    if (index == Index::none) return relation.by_tg(a[first(i)].tg.get(), b[i].tg.get());
    return relation.by_tg(tg::from(firsts[first(i)]).get(), tg::from(seconds[i]).get());
  };
  // Unprepared, GEOS takes seconds over one large region against many small.
  const bool lopsided = a.size() < b.size();
  const GEOSPreparedGeometry* only = GEOSPrepare(a[0].geos.get());
  for (std::size_t i = 0; i < b.size(); ++i)
    require(ours(i) == (lopsided ? relation.by_prepared_geos(only, b[i].geos.get()) == 1 : by_geos(i)), work);
  GEOSPreparedGeom_destroy(only);
  std::vector<Rival> rivals{{"tg", for_each_of(b.size(), by_tg)}};
  if (!lopsided) rivals.emplace_back("GEOS", for_each_of(b.size(), by_geos));
  race_fastest(work, for_each_of(b.size(), ours), rivals, goal);
}

void both(std::string_view input, const std::vector<Region>& firsts, const std::vector<Region>& seconds, double goal,
          Index index) {
  relating({"intersects", intersects, GEOSIntersects, GEOSPreparedIntersects, tg_geom_intersects}, input, firsts,
           seconds, goal, index);
  relating({"covers", covers, GEOSCovers, GEOSPreparedCovers, tg_geom_covers}, input, firsts, seconds, goal, index);
}

std::vector<Region> stars_in(const Box& box, double radius, std::size_t count, Random& random) {
  std::vector<Region> stars(count);
  for (Region& one : stars) {
    const Point centre{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
    one = star(centre, radius, 0.5, 8 + random.below(13), random);
  }
  return stars;
}

void neighbours(const std::vector<Region>& regions, std::string_view input, Index index) {
  std::vector<Region> firsts, seconds;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!regions[i].bounds().intersects(regions[j].bounds())) continue;
      firsts.push_back(regions[i]);
      seconds.push_back(regions[j]);
    }
  }
  both(input, firsts, seconds, twice, index);
}

}  // namespace

void race_relations(const Maps& maps) {
  Random random(1);
  const Box field{{}, {25, 25}};
  const std::vector<Region> stars = stars_in(field, 10, 2000, random);
  both("2,000 pairs of 8 to 20 vertices", stars, stars_in(field, 10, 2000, random), twice, Index::none);
  both("2,000 small pairs, one far smaller", stars, stars_in(field, 2, 2000, random), twice, Index::none);
  neighbours(maps.counties, "neighbouring counties", Index::none);
  both("Austria and 500 small", {maps.austria}, stars_in(maps.austria.bounds(), 0.2, 500, random), twice, Index::none);
  both("Canada and 100 small", {maps.canada}, stars_in(maps.canada.bounds(), 0.5, 100, random), twice, Index::none);
  const Region plate = sieve(50);
  both("2,500 holes and 100 small", {plate}, stars_in(plate.bounds(), 0.15, 100, random), twice, Index::none);
  both("Norway and its inland", {maps.norway}, {offset(maps.norway, -0.02)}, twice, Index::built);
  both("Austria and itself", {maps.austria}, {maps.austria}, twice, Index::built);
  std::vector<Region> cuttings = stars_in(maps.austria.bounds(), 1, 100, random);
  for (Region& cutting : cuttings) cutting = intersection(maps.austria, cutting);
  std::erase(cuttings, Region());
  both("Austria and pieces cut from it", {maps.austria}, cuttings, twice, Index::none);
  both("Chile and the sea round it", {maps.chile},
       {difference(Region(maps.chile.bounds().grown(1)), offset(maps.chile, 0.02))}, twice, Index::built);
  const Region coil = spiral(100, 24);
  const Region core = offset(coil, -0.1, {.join = Join::miter});
  both("a spiral of 100 turns and its core", {coil}, {core}, level, Index::built);
  both("a spiral of 100 turns and one between", {core}, {rotated(core, 180)}, level, Index::built);
}

}  // namespace elbowroom::bench
