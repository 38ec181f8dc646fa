#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// Finds the boxes that meet a box. It is built in O(n), and any number of threads may then query it.
///
/// It is an R-tree packed along a Hilbert curve, with eight boxes a node so that one vector compare tests them all.
class BoxIndex {
 public:
  BoxIndex() = default;
  /// Empty boxes are never found.
  explicit BoxIndex(std::span<const Box> boxes);

  /// Memory that building needs for a while.
  struct Workspace {
    std::vector<Point> centres;
    std::vector<std::uint64_t> keys;
  };
  /// Starts afresh. It allocates nothing if this index and `workspace` have served as many boxes before.
  void rebuild(std::span<const Box> boxes, Workspace& workspace);
  /// Changes the box at `rank` in `spatial_order`, in O(1), if the new one is empty or lies within the bounds that its
  /// batch was built with. Otherwise it does nothing, and returns false.
  bool replace(std::size_t rank, const Box& box);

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

    /// That of an unused slot is empty.
    [[nodiscard]] Box box(std::size_t slot) const { return {{min_x[slot], min_y[slot]}, {max_x[slot], max_y[slot]}}; }
  };
  /// For searches of one's own. The top level has one node. Slot `s` of node `n` stands for number `n * fanout + s`:
  /// a node of the level below or, at level 0, a rank in `spatial_order`.
  [[nodiscard]] std::size_t level_count() const { return level_starts_.size(); }
  [[nodiscard]] const Node& node(std::size_t level, std::size_t number) const {
    return nodes_[level_starts_[level] + number];
  }

 private:
  std::vector<Node> nodes_;                  // level by level, leaves first
  std::vector<std::uint32_t> level_starts_;  // in `nodes_`
  std::vector<std::uint32_t> items_;         // in the order of the leaves' slots
  Box bounds_;
};

}  // namespace elbowroom
