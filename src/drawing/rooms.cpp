// The walls are thickened step by step, until nothing is left of the floor round the point. A doorway closes well
// before its room vanishes. The floor from the step at which the room stood alone, grown back, is the room.
#include "drawing/rooms.hpp"

#include <algorithm>

#include "elbowroom/booleans.hpp"
#include "elbowroom/collision.hpp"
#include "elbowroom/offset.hpp"
#include "place/obstacle_index.hpp"

namespace elbowroom {
namespace {

// In heights.
constexpr double hair = 0.05;
constexpr double first_window = 40;

/// From the thickness of the walls at one step to the next.
constexpr double growth = 1.2;
/// A passage of this share of a room's width, as beside a table, leads to no other room, unless that is larger.
constexpr double wide_passage = 0.4;
/// A face with more edges than this round it is the open ground between things.
constexpr std::size_t most_edges = 50'000;

/// What is further than `depth` from the walls, and hangs together.
struct Floor {
  Region region;
  double depth = 0;
  bool splits = false;  // at the next step
};

Region grown(const Region& region, double by) { return offset(region, by, {.arc_tolerance = std::abs(by) / 50}); }

/// A closed line counts however it winds: it is a shore or a plot, where an open one would be a contour.
bool bounds_rooms(const Scene& scene, const ObstacleTraits& traits) {
  if (traits.wall) return true;
  const dxf::Path* path = scene.path_of(traits.id);
  return path != nullptr && is_closed(scene.sheet(), *path) && !scene.is_small(*path);
}

Lines walls_in(const Box& window, const Scene& scene, const ObstacleIndex& index) {
  std::vector<std::uint32_t> parts;
  index.find(window, parts);
  std::ranges::sort(parts);
  Lines walls;
  for (const std::uint32_t part : parts) {
    if (!bounds_rooms(scene, index.traits(part))) continue;
    std::vector<Point> line = to_points(index.corners(part));
    if (line.size() > 2) line.push_back(line[0]);
    walls.add(line);
  }
  return walls;
}

/// The polygon that is nearest to `point`, which is moved onto it.
Region nearest_polygon(const Region& region, Point& point) {
  Region nearest;
  Closest best{.on_a = point};
  for (std::size_t index = 0; index < region.polygon_count() && best.distance > 0; ++index) {
    Geometry polygon{.region = region.polygon(index)};
    const Closest pair = closest(polygon, Geometry{.points = {point}}, as_given);
    if (pair.distance >= best.distance) continue;
    best = pair;
    nearest = std::move(polygon.region);
  }
  point = best.on_a;
  return nearest;
}

/// Each lies within the one before.
std::vector<Floor> floors_round(Point point, const Lines& walls, const Box& window, double height) {
  double depth = hair * height;
  Region rest = difference(Region(window.grown(-depth)), offset(walls, depth, {.cap = Cap::square}));
  std::vector<Floor> floors;
  while (!rest.empty()) {
    if (!floors.empty()) floors.back().splits = rest.polygon_count() > 1;
    floors.push_back({nearest_polygon(rest, point), depth});
    const double step = std::max(depth * (growth - 1), height / 4);
    rest = grown(floors.back().region, -step);
    depth += step;
  }
  return floors;
}

bool is_enclosed(const Floor& floor, const Box& window) {
  return window.grown(-1.01 * floor.depth).contains(floor.region.bounds());
}

/// Whether all of `floor` is one room with `core`, the last floor.
bool is_one_room(const Floor& floor, const Floor& core) {
  if (!floor.splits) return true;
  return floor.depth >= wide_passage * core.depth &&
         grown(floor.region, floor.depth - growth * growth * core.depth).empty();
}

}  // namespace

Rooms::Rooms(const Scene& scene, Obstacles obstacles)
    : scene_(scene), obstacles_(std::move(obstacles)), extent_(bounds(scene.sheet().points)) {
  for (const dxf::Circle& circle : scene.sheet().circles)
    extent_.add(Box{circle.centre, circle.centre}.grown(circle.radius));
}

std::optional<Region> Rooms::round(Point point, double height) const {
  const Box drawing = extent_.grown(height);
  if (!drawing.contains(point)) return std::nullopt;
  std::optional<Region> room;
  for (Box window = Box{point, point}.grown(first_window * height);; window = window.grown(window.width())) {
    const Lines walls = walls_in(window, scene_, obstacles_.index());
    if (walls.size() > most_edges) break;
    const std::vector<Floor> floors = floors_round(point, walls, window, height);
    auto floor = floors.rbegin();
    while (floor != floors.rend() && is_one_room(*floor, floors.back()) && is_enclosed(*floor, window)) ++floor;
    if (floor != floors.rbegin()) room = grown(floor[-1].region, floor[-1].depth);
    const bool cut_by_window = floor != floors.rend() && is_one_room(*floor, floors.back());
    if (!cut_by_window || window.contains(drawing)) break;
  }
  return room;
}

}  // namespace elbowroom
