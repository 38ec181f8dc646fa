// Many shapes that come, move and go.
#include "elbowroom/world.hpp"

#include <algorithm>
#include <cmath>

#include "colliders.hpp"

namespace elbowroom::web {
namespace {

/// A body's number has its index in the low bits, and its generation above.
constexpr std::uint64_t indices = 1 << 24;

std::vector<Handle> hits;  // of the latest query

double number_of(Handle body) { return static_cast<double>(body.generation * indices + body.index); }

Handle body_of(double number) {
  if (!(number >= 0 && number < 0x1p53) || std::floor(number) != number) throw Error("there is no such body");
  const auto bits = static_cast<std::uint64_t>(number);
  return {static_cast<std::uint32_t>(bits % indices), static_cast<std::uint32_t>(bits / indices)};
}

void give_bodies(std::span<const Handle> bodies) {
  static std::vector<double> numbers;
  numbers.resize(bodies.size());
  std::ranges::transform(bodies, numbers.begin(), number_of);
  give(numbers);
}

template <class Answer>
void give_found(const std::optional<Found<Answer>>& found) {
  found ? give(true, number_of(found->body), static_cast<const Answer&>(*found)) : give(false);
}

}  // namespace

template <>
inline constexpr bool is_flat<OrientedBox> = true;

template <>
Handle take() {
  return body_of(take_number());
}

template <>
LayerSet take() {
  const auto numbers = take<std::optional<std::vector<std::uint32_t>>>();
  if (!numbers) return LayerSet::all();
  LayerSet layers = ~LayerSet::all();
  for (const std::uint32_t layer : *numbers) layers = layers | layer;
  return layers;
}

template <>
Filter take() {
  return {take<LayerSet>(), take<std::optional<Handle>>().value_or(Handle())};
}

template <>
void Giver<Closest>::give(const Closest& value) {
  web::give(value.distance, value.on_b);
}

ELBOWROOM_ENTRY(World, [] { return hold(World()); })
ELBOWROOM_ENTRY(World_size, [](const World* world) { return world->size(); })
ELBOWROOM_ENTRY(World_has, [](const World* world, Handle body) { return world->contains(body); })
ELBOWROOM_ENTRY(World_remove, [](World* world, Handle body) { world->remove(body); })
ELBOWROOM_ENTRY(World_move, [](World* world, Handle body, const Pose& pose) { world->move(body, pose); })
ELBOWROOM_ENTRY(World_setLayer, [](World* world, Handle body, unsigned layer) { world->set_layer(body, layer); })
ELBOWROOM_ENTRY(World_setCollider,
                [](World* world, Handle body, const Collider& collider) { world->set_collider(body, collider); })
ELBOWROOM_ENTRY(World_moveAndSlide, [](World* world, Handle body, Point step, LayerSet walls) {
  return world->move_and_slide(body, step, walls);
})
ELBOWROOM_ENTRY(World_layer, [](const World* world, Handle body) { return world->layer(body); })
ELBOWROOM_ENTRY(World_position, [](const World* world, Handle body) { return (*world)[body].pose.position; })
ELBOWROOM_ENTRY(World_angle, [](const World* world, Handle body) { return angle_of((*world)[body].pose.heading()); })

ELBOWROOM_ENTRY(World_insert, [](World* world, const Body& body, unsigned layer) {
  return number_of(world->insert(body.collider, body.pose, layer));
})
ELBOWROOM_ENTRY(World_insertBoxes, [](World* world, const std::vector<OrientedBox>& boxes, unsigned layer) {
  // First, so that a bad box leaves no bodies behind.
  const std::vector<Collider> colliders(boxes.begin(), boxes.end());
  std::vector<Handle> bodies;
  bodies.reserve(boxes.size());
  for (const Collider& collider : colliders) bodies.push_back(world->insert(collider, {}, layer));
  give_bodies(bodies);
})
ELBOWROOM_ENTRY(World_moveAll, [](World* world, const std::vector<double>& bodies, const std::vector<PoseRow>& poses) {
  if (bodies.size() != poses.size()) throw Error("there must be as many poses as bodies");
  for (std::size_t i = 0; i < bodies.size(); ++i) world->move(body_of(bodies[i]), poses[i]);
})

ELBOWROOM_ENTRY(World_at, [](const World* world, Point point, const Filter& filter) {
  world->intersecting(point, hits, filter);
  give_bodies(hits);
})
ELBOWROOM_ENTRY(World_query, [](const World* world, bool touching, const Body& shape, const Filter& filter) {
  touching ? world->intersecting(shape, hits, filter) : world->overlapping(shape, hits, filter);
  give_bodies(hits);
})
ELBOWROOM_ENTRY(World_contacts, [](const World* world, const Body& shape, const Filter& filter) {
  world->overlapping(shape, hits, filter);
  give(hits.size());
  for (const Handle body : hits) give(number_of(body), contact(shape, (*world)[body]).value_or(Contact()));
})
ELBOWROOM_ENTRY(World_pairs, [](const World* world, bool touching, LayerSet some, LayerSet others) {
  std::vector<BodyPair> pairs;
  touching ? world->intersecting_pairs(pairs, some, others) : world->overlapping_pairs(pairs, some, others);
  give_bodies(as_numbers<Handle>(pairs));
})
ELBOWROOM_ENTRY(World_nearest, [](const World* world, Point point, const Filter& filter, double reach) {
  give_found(world->nearest(point, filter, reach));
})
ELBOWROOM_ENTRY(World_raycast, [](const World* world, Point origin, Point heading, const Filter& filter, double reach) {
  give_found(world->raycast({origin, heading}, filter, reach));
})
ELBOWROOM_ENTRY(World_sweep, [](const World* world, const Body& shape, Point step, const Filter& filter) {
  give_found(world->sweep(shape, step, filter));
})
ELBOWROOM_ENTRY(World_slide, [](const World* world, const Body& shape, Point step, const Filter& walls) {
  return world->slide(shape, step, walls);
})

}  // namespace elbowroom::web
