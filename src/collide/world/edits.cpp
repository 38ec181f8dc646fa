#include <fmt/format.h>

#include "collide/form.hpp"
#include "collide/world/state.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

std::uint8_t checked_layer(unsigned layer) {
  if (layer >= 64) throw Error(fmt::format("there is no layer {}: layers are numbered from 0 to 63", layer));
  return static_cast<std::uint8_t>(layer);
}

Box checked_bounds(const Collider& collider, const Pose& pose) {
  const Box box = collider.bounds(pose);
  if (!box.empty() && !Box{{0, 0}, {0, 0}}.grown(collision::largest_number).contains(box)) {
    throw Error(fmt::format("a body at ({}, {}) would reach beyond 1e100", pose.position.x, pose.position.y));
  }
  return box;
}

std::uint32_t checked_index(const World& world, Handle body) {
  if (!world.contains(body)) {
    throw Error(fmt::format("the handle {} of generation {} is stale: its body was removed, or never in this world",
                            body.index, body.generation));
  }
  return body.index;
}

}  // namespace

LayerSet::LayerSet(unsigned layer) : bits_(std::uint64_t{1} << checked_layer(layer)) {}

LayerSet::LayerSet(std::initializer_list<unsigned> layers) {
  for (const unsigned layer : layers) bits_ |= LayerSet(layer).bits_;
}

World::World() : state_(std::make_unique<State>()) { state_->bodies.reserve(64); }
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

std::size_t World::size() const { return state_->size; }

bool World::contains(Handle body) const {
  return body.index < state_->bodies.size() && state_->handle(body.index) == body && state_->bodies[body.index].present;
}

Posed World::operator[](Handle body) const { return state_->posed(checked_index(*this, body)); }

unsigned World::layer(Handle body) const { return state_->bodies[checked_index(*this, body)].layer; }

Handle World::insert(const Collider& collider, const Pose& pose, unsigned layer) {
  const Box box = checked_bounds(collider, pose);
  State::Body body{.collider = collider, .pose = pose, .layer = checked_layer(layer), .present = true};
  auto index = static_cast<std::uint32_t>(state_->bodies.size());
  if (state_->vacant.empty()) {
    state_->bodies.push_back(std::move(body));
  } else {
    index = state_->vacant.back();
    state_->vacant.pop_back();
    body.generation = state_->bodies[index].generation + 1;
    state_->bodies[index] = std::move(body);
  }
  ++state_->size;
  state_->file(index, box);
  return state_->handle(index);
}

void World::move(Handle body, const Pose& pose) {
  State::Body& moved = state_->bodies[checked_index(*this, body)];
  state_->file(body.index, checked_bounds(moved.collider, pose));
  moved.pose = pose;
}

void World::set_collider(Handle body, const Collider& collider) {
  State::Body& changed = state_->bodies[checked_index(*this, body)];
  state_->file(body.index, checked_bounds(collider, changed.pose));
  changed.collider = collider;
}

void World::set_layer(Handle body, unsigned layer) {
  State::Body& changed = state_->bodies[checked_index(*this, body)];
  changed.layer = checked_layer(layer);
  state_->file(body.index, changed.collider.bounds(changed.pose));
}

void World::remove(Handle body) {
  State::Body& removed = state_->bodies[checked_index(*this, body)];
  // An index that has run out of generations is retired, so that no old handle comes back to life.
  if (removed.generation != UINT32_MAX) state_->vacant.push_back(body.index);
  removed.collider = {};
  removed.present = false;
  --state_->size;
  state_->file(body.index, {});
}

Point World::move_and_slide(Handle body, Point step, LayerSet walls) {
  Posed shape = (*this)[body];
  shape.pose.position = slide(shape, step, {walls, body});
  move(body, shape.pose);
  return shape.pose.position;
}

}  // namespace elbowroom
