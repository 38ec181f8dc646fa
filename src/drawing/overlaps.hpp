// What each text overlaps, and which texts are kin.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "drawing/anchors.hpp"
#include "drawing/kinship.hpp"
#include "drawing/scene.hpp"
#include "elbowroom/placement.hpp"

namespace elbowroom {

/// The first few obstacles that a text overlaps, by their ids in the scene.
class Hits {
 public:
  void add(std::uint32_t id) {
    if (!full()) ids_[count_++] = id;
  }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] bool full() const { return count_ == ids_.size(); }
  [[nodiscard]] std::span<const std::uint32_t> ids() const { return std::span(ids_).first(count_); }

 private:
  std::array<std::uint32_t, 3> ids_{};
  std::uint32_t count_ = 0;
};

struct Kin {
  std::uint32_t first = 0;
  std::uint32_t next = 0;
  Kinship kinship = Kinship::none;
};

/// Whether the bodies of two texts overlap, kin or not.
[[nodiscard]] bool texts_overlap(const Scene& scene, std::uint32_t a, std::uint32_t b);

/// It refers to the scene and the anchorings, which must outlive it.
class Overlaps {
 public:
  Overlaps(const Scene& scene, std::span<const Anchoring> anchorings);

  [[nodiscard]] const Hits& hits(std::uint32_t text) const { return hits_[original_[text]]; }
  /// The first text with the same words and place, which may be itself.
  [[nodiscard]] std::uint32_t original(std::uint32_t text) const { return original_[text]; }
  /// Whether it is one of hundreds on one spot. Then only a few of the other texts are among its hits.
  [[nodiscard]] bool piled(std::uint32_t text) const { return piled_[original_[text]]; }
  /// In no fixed order.
  [[nodiscard]] std::span<const Kin> kin() const { return kin_; }

  /// What a text that stays still overlaps, once others have taken their `steps`.
  [[nodiscard]] Hits hits_after(std::uint32_t text, std::span<const Point> steps) const;

 private:
  inline void prefetch(std::span<const std::uint32_t> next) const;
  void compare_with_linework(std::uint32_t index, const Obstacles& linework, std::vector<std::uint32_t>& ids);
  void compare(std::uint32_t text, const Obstacles& linework, std::vector<std::uint32_t>& found, std::vector<Kin>& kin);
  void compare_in_crowd(std::uint32_t text, const Obstacles& linework, std::vector<std::uint32_t>& found);
  [[nodiscard]] Box window(std::uint32_t text) const;
  [[nodiscard]] bool is_piled(std::uint32_t text, std::span<const std::uint32_t> neighbours) const;
  [[nodiscard]] bool collide(std::uint32_t a, std::uint32_t b) const;

  const Scene& scene_;
  std::span<const Anchoring> anchorings_;
  std::vector<Hits> hits_;  // linework comes first
  std::vector<std::uint32_t> original_;
  std::vector<bool> piled_;
  std::vector<Kin> kin_;
};

}  // namespace elbowroom
