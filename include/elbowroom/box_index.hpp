#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// Finds the boxes that meet a box. It is built once, in O(n), and any number of threads may then query it.
///
/// It is an R-tree packed along a Hilbert curve, with eight boxes a node so that one vector compare tests them all.
class BoxIndex {
 public:
  BoxIndex() = default;
  /// Empty boxes are never found.
  explicit BoxIndex(std::span<const Box> boxes);

  /// Replaces `found` by the positions in `boxes` of those that meet `window`. Touching counts.
  /// Their order depends on the boxes alone. With a `limit`, it stops after that many.
  void query(const Box& window, std::vector<std::uint32_t>& found, std::size_t limit = SIZE_MAX) const;

  struct Pair {
    std::uint32_t first;
    std::uint32_t second;
  };
  /// The boxes are held in batches of eight neighbours, so that `add_pairs` can be shared out.
  [[nodiscard]] std::size_t batch_count() const { return (size() + Node::fanout - 1) / Node::fanout; }
  [[nodiscard]] std::span<const std::uint32_t> batch(std::size_t number) const {
    const std::span<const std::uint32_t> rest = spatial_order().subspan(number * Node::fanout);
    return rest.size() > Node::fanout ? rest.first(Node::fanout) : rest;
  }
  /// Appends the pairs of boxes that meet, of those that fall to one batch. Each pair falls to exactly one.
  void add_pairs(std::size_t batch, std::vector<Pair>& pairs) const;

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  /// The box round all the boxes.
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  /// The positions of the boxes, in an order that keeps neighbours together. Work done in it stays in the cache.
  [[nodiscard]] std::span<const std::uint32_t> spatial_order() const { return items_; }

  struct alignas(64) Node {
    static constexpr std::uint32_t fanout = 8;
    double min_x[fanout], min_y[fanout], max_x[fanout], max_y[fanout];
  };

 private:
  std::vector<Node> nodes_;                  // level by level, leaves first
  std::vector<std::uint32_t> level_starts_;  // in `nodes_`
  std::vector<std::uint32_t> items_;         // in the order of the leaves' slots
  Box bounds_;
};

}  // namespace elbowroom
