#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "elbowroom/world.hpp"
#include "index/moving_index.hpp"

namespace elbowroom {

struct World::State {
  struct Body {
    Body(const Collider& shape, const Pose& where, std::uint32_t its_generation, std::uint8_t its_layer)
        : collider(shape), pose(where), generation(its_generation), layer(its_layer) {}

    Collider collider;
    Pose pose;
    std::uint32_t generation;
    std::uint8_t layer;
    bool present = true;
  };

  [[nodiscard]] Handle handle(std::uint32_t index) const { return {index, bodies[index].generation}; }
  [[nodiscard]] Posed posed(std::uint32_t index) const { return bodies[index].collider.at(bodies[index].pose); }

  void file(std::uint32_t index, const Box& box) {
    index_.set(index, box, bodies[index].layer);
    settled_.store(false, std::memory_order_relaxed);
  }

  /// The first query after some edits brings the index up to date, and any others wait for it. Only by then is it known
  /// whether few bodies have moved or most, which call for different work.
  [[nodiscard]] const MovingIndex& index() const {
    if (!settled_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(settling_);
      if (!settled_.load(std::memory_order_relaxed)) index_.settle();
      settled_.store(true, std::memory_order_release);
    }
    return index_;
  }

  std::vector<Body> bodies;  // by the index of the handle
  std::vector<std::uint32_t> vacant;
  std::size_t size = 0;

 private:
  mutable MovingIndex index_;
  mutable std::mutex settling_;
  mutable std::atomic<bool> settled_ = true;
};

}  // namespace elbowroom
