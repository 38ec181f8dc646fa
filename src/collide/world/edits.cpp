#include <fmt/format.h>

#include "collide/form.hpp"
#include "collide/world/state.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

[[noreturn]] void refuse_layer(unsigned layer) {
  throw Error(fmt::format("there is no layer {}: layers are numbered from 0 to 63", layer));
}

std::uint8_t checked_layer(unsigned layer) {
  if (layer >= 64) refuse_layer(layer);
  return static_cast<std::uint8_t>(layer);
}

[[noreturn]] void refuse_body_at(Point position) {
  throw Error(fmt::format("a body at ({}, {}) would reach beyond 1e100", position.x, position.y));
}

Box checked_bounds(const Collider& collider, const Pose& pose) {
  const Box box = collider.bounds(pose);
  // An empty box passes, since its least corner is at plus infinity and its greatest at minus infinity.
  if (std::min(box.min.x, box.min.y) < -collision::largest_number ||
      std::max(box.max.x, box.max.y) > collision::largest_number)
    refuse_body_at(pose.position);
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
  const std::uint8_t group = checked_layer(layer);
  auto index = static_cast<std::uint32_t>(state_->bodies.size());
  if (state_->vacant.empty()) {
    state_->bodies.emplace_back(collider, pose, 1, group);
  } else {
    index = state_->vacant.back();
    state_->vacant.pop_back();
    state_->bodies[index] = {collider, pose, state_->bodies[index].generation + 1, group};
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
