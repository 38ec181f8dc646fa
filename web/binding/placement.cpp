// Free space, places, routes and labels.
#include "elbowroom/placement.hpp"

#include <algorithm>
#include <cmath>

#include "elbowroom/labels.hpp"
#include "elbowroom/route.hpp"
#include "values.hpp"

namespace elbowroom::web {
namespace {

using Points = const std::vector<Point>&;

struct Scene {
  Shape shape;
  Obstacles obstacles;
  FitOptions options;
};

Obstacles indexed(const std::vector<Geometry>& shapes) {
  ObstacleList list;
  for (const Geometry& shape : shapes) list.add(shape);
  return Obstacles(std::move(list));
}

}  // namespace

template <>
Obstacles take() {
  return take<bool>() ? *take<const Obstacles*>() : indexed(take<std::vector<Geometry>>());
}

template <>
Scene take() {
  Scene scene{Shape(take<Region>()), take<Obstacles>(), {take_number(), take<std::optional<double>>()}};
  if (const auto inside = take<std::optional<Region>>()) scene.options.inside = Container(*inside);
  return scene;
}

template <>
void Giver<Placement>::give(const Placement& value) {
  web::give(value.position, value.angle);
}

ELBOWROOM_ENTRY(Obstacles, [](const std::vector<Geometry>& shapes) { return hold(indexed(shapes)); })

ELBOWROOM_ENTRY(freeSpace, [](const Scene& scene, std::optional<Box> window) {
  return free_space(scene.shape, scene.obstacles, scene.options, window);
})
ELBOWROOM_ENTRY(collisionSpace, [](const Scene& scene, std::optional<Box> window) {
  return collision_space(scene.shape, scene.obstacles, scene.options, window);
})
ELBOWROOM_ENTRY(freeStretches, [](const Scene& scene, Points guide) {
  give(as_numbers<double>(free_stretches(scene.shape, scene.obstacles, guide, scene.options)));
})
ELBOWROOM_ENTRY(freeParts, [](const Scene& scene, const Lines& guide) {
  return free_parts(scene.shape, scene.obstacles, guide, scene.options);
})
ELBOWROOM_ENTRY(place, [](const Scene& scene, std::vector<double> angles, std::variant<Point, Lines> where) {
  return place(scene.shape, scene.obstacles, {std::move(where), std::move(angles)}, scene.options);
})
ELBOWROOM_ENTRY(route, [](const Scene& scene, Point from, Point to) {
  const Route route = shortest_route(scene.shape, scene.obstacles, from, to, scene.options);
  give(route.status, route.points, route.length);
})

ELBOWROOM_ENTRY(placeLabels, [](Points anchors, Points sizes, const Obstacles& obstacles, double radius,
                                std::optional<double> clearance, std::optional<double> reach, bool leaders,
                                bool cover_anchors, int effort, std::uint64_t seed) {
  if (sizes.size() != anchors.size() && sizes.size() != 1) throw Error("give one size, or one for each anchor");
  std::vector<Label> labels;
  for (std::size_t i = 0; i < anchors.size(); ++i) {
    const Point size = sizes[i % sizes.size()];
    if (!(size.x > 0 && size.y > 0)) throw Error("a label's width and height must be above 0");
    Label& label = labels.emplace_back(Label::at_point({anchors[i], radius}, size.x, size.y));
    label.clearance = clearance.value_or(label.clearance);
    label.reach = reach.value_or(label.reach);
    label.near = std::min(label.near, label.reach);
    label.leader = leaders;
  }
  std::vector<std::uint8_t> placed;
  std::vector<Point> positions;
  std::vector<Segment> lines;
  for (const LabelPlacement& spot : place_labels(labels, obstacles, {{}, cover_anchors, effort, seed})) {
    placed.push_back(spot.status == LabelPlacement::Status::placed ? 1 : 0);
    positions.push_back(spot.position);
    lines.push_back(spot.leader.value_or(Segment{{NAN, NAN}, {NAN, NAN}}));
  }
  give(placed, positions, as_numbers<double>(lines));
})

}  // namespace elbowroom::web
