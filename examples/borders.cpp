// An army of 2,000 marches over a map of provinces. Its captain keeps to the centroid of the army's hull.
#include <cstdio>
#include <elbowroom/convex_hull.hpp>
#include <elbowroom/measures.hpp>
#include <elbowroom/roads.hpp>
#include <elbowroom/voronoi.hpp>
#include <elbowroom/world.hpp>

using namespace elbowroom;

enum : unsigned { provinces, units };

int main() {
  const Box land{{0, 0}, {1200, 800}};
  const VoronoiCells cells = voronoi_cells(scatter(30, land, 1), land);
  World world;
  // Provinces go in first, so the index of a province's handle is its number.
  for (std::size_t cell = 0; cell < cells.size(); ++cell) world.insert(Collider(cells[cell]), {}, provinces);

  const Collider unit(Circle{{}, 0.5});
  std::vector<Point> positions = scatter(2000, {{20, 100}, {120, 200}}, 2);
  const std::vector<Point> paces = scatter(positions.size(), {{1.8, 0.8}, {2.1, 1.1}}, 3);
  const auto middle = [&] { return *centroid(Region(convex_hull(positions))); };
  std::vector<Handle> army;
  for (const Point position : positions) army.push_back(world.insert(unit, position, units));
  const Handle captain = world.insert(unit, middle(), units);

  Watch watch(provinces, units);
  watch.update(world);  // Where they set out is no crossing.
  int crossings = 0;
  for (int tick = 0; tick < 500; ++tick) {
    for (std::size_t i = 0; i < army.size(); ++i) {
      positions[i] = positions[i] + paces[i];
      world.move(army[i], positions[i]);
    }
    world.move(captain, middle());

    for (const Event& event : watch.update(world)) {
      const bool enters = event.kind == Event::Kind::enter;
      crossings += enters ? 1 : 0;
      if (event.visitor != captain) continue;
      std::printf("Tick %3d: the captain %s province %u\n", tick, enters ? "enters" : "leaves", event.region.index);
    }
  }
  std::printf("The army crossed a border %d times.\n", crossings);
  return crossings > 0 ? 0 : 1;
}
