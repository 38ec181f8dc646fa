// A car crosses a generated town. It steers at the next junction, brakes for what lies ahead, and never gets past a
// kerb.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <elbowroom/roads.hpp>
#include <elbowroom/world.hpp>

using namespace elbowroom;

enum : unsigned { roads, blocks, cars };

int main() {
  const Box land{{0, 0}, {1200, 800}};
  const RoadNetwork town(scatter(200, land, 1), land, 8);
  const Drive drive = town.shortest_drive({50, 50}, {1150, 750});

  World world;
  // Roads go in first, so the index of a road's handle is its number.
  for (const OrientedBox& road : town.boxes()) world.insert(Collider(road), {}, roads);
  const Region kerbs = town.blocks();
  for (std::size_t block = 0; block < kerbs.polygon_count(); ++block) {
    world.insert(Collider(kerbs.polygon(block)), {}, blocks);
  }
  const Collider body(OrientedBox{.length = 4, .width = 2});
  Point position = drive.path.front();
  double degrees = angle_of(drive.path[1] - position);
  const Handle car = world.insert(body, {position, degrees}, cars);

  Watch watch(roads, cars);
  std::vector<Handle> hit;
  std::size_t next = 1;
  for (int tick = 0; tick < 10'000; ++tick) {
    if (distance(position, drive.path[next]) < 8 && ++next == drive.path.size()) {
      std::printf("Arrived after %d ticks and %.0f m.\n", tick, drive.length);
      return 0;
    }
    degrees += std::clamp(std::remainder(angle_of(drive.path[next] - position) - degrees, 360), -6.0, 6.0);

    // Turning may swing a corner over the kerb, so the car is pushed back out before it moves.
    world.overlapping(body.at({position, degrees}), hit, {blocks});
    for (const Handle block : hit) {
      if (const auto sunk = contact(body.at({position, degrees}), world[block])) {
        position = position + sunk->normal * sunk->depth;
      }
    }
    world.move(car, {position, degrees});

    const auto ahead = world.raycast({position, direction(degrees)}, {blocks}, 15);
    position = world.move_and_slide(car, direction(degrees) * (ahead ? ahead->distance / 15 : 1), blocks);

    for (const Event& event : watch.update(world)) {
      if (event.kind == Event::Kind::enter) std::printf("Tick %4d: on road %u\n", tick, event.region.index);
    }
  }
  std::puts("The car is stuck.");
  return 1;
}
