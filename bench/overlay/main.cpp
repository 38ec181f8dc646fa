#include "_peers/atlas.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/validity.hpp"
#include "overlay/jobs.hpp"

int main() {
  using namespace elbowroom;
  using namespace elbowroom::bench;
  const auto valid = [](std::vector<Region> regions) {
    for (Region& region : regions) {
      if (!is_valid(region)) region = repair(region);
    }
    return regions;
  };
  const Maps maps{.austria = atlas::austria(),
                  .canada = repair(atlas::canada()),
                  .chile = repair(atlas::country("Chile")),
                  .indonesia = repair(atlas::country("Indonesia")),
                  .norway = repair(atlas::country("Norway")),
                  .counties = valid(atlas::counties()),
                  .countries = valid(atlas::read("countries.geojson"))};
  for (const auto job : {race_booleans, race_unions, race_validity, race_relations, race_offsets, race_simplification})
    job(maps);
}
