#include "elbowroom/box_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "index/hilbert.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/box_index.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

HWY_INLINE std::uint32_t slots_meeting(const BoxIndex::Node& node, const Box& window) {
  const Doubles d;
  std::uint32_t slots = 0;
  for (std::size_t lane = 0; lane < BoxIndex::Node::fanout; lane += hn::Lanes(d)) {
    const auto in_x = hn::And(hn::Le(hn::Load(d, node.min_x + lane), hn::Set(d, window.max.x)),
                              hn::Ge(hn::Load(d, node.max_x + lane), hn::Set(d, window.min.x)));
    const auto in_y = hn::And(hn::Le(hn::Load(d, node.min_y + lane), hn::Set(d, window.max.y)),
                              hn::Ge(hn::Load(d, node.max_y + lane), hn::Set(d, window.min.y)));
    slots |= bits_of(hn::And(in_x, in_y)) << lane;
  }
  return slots;
}

constexpr std::uint32_t fanout = BoxIndex::Node::fanout;

HWY_INLINE Box box_in(const BoxIndex::Node& node, std::uint32_t slot) {
  return {{node.min_x[slot], node.min_y[slot]}, {node.max_x[slot], node.max_y[slot]}};
}

/// Calls `visit(leaf, slots)` for the leaves from `first_leaf` on that `window` may meet, until it returns false.
template <class Visit>
HWY_INLINE void descend(const BoxIndex::Node* nodes, std::span<const std::uint32_t> level_starts, const Box& window,
                        std::uint64_t first_leaf, Visit&& visit) {
  struct Step {
    std::uint32_t level;
    std::uint32_t node;  // within its level
  };
  constexpr std::size_t most_levels = 11;  // for 2^32 boxes
  Step stack[most_levels * fanout];
  stack[0] = {static_cast<std::uint32_t>(level_starts.size() - 1), 0};
  for (std::size_t size = 1; size > 0;) {
    const auto [level, node] = stack[--size];
    std::uint32_t slots = slots_meeting(nodes[level_starts[level] + node], window);
    if (level == 0) {
      if (!visit(node, slots)) return;
      continue;
    }
    const std::uint64_t first_child = first_leaf >> 3 * (level - 1);
    if (first_child / fanout == node) slots &= ~0U << first_child % fanout;
    for (; slots != 0; slots &= slots - 1) stack[size++] = {level - 1, node * fanout + std::countr_zero(slots)};
  }
}

void find_boxes(const BoxIndex::Node* nodes, std::span<const std::uint32_t> level_starts, const std::uint32_t* items,
                const Box window, std::size_t limit, std::vector<std::uint32_t>& found) {
  descend(nodes, level_starts, window, 0, [&](std::uint32_t leaf, std::uint32_t slots) HWY_ATTR {
    for (; slots != 0; slots &= slots - 1) found.push_back(items[leaf * fanout + std::countr_zero(slots)]);
    return found.size() < limit;
  });
}

void find_pairs(const BoxIndex::Node* nodes, std::span<const std::uint32_t> level_starts, const std::uint32_t* items,
                std::uint32_t own_leaf, std::vector<BoxIndex::Pair>& pairs) {
  const BoxIndex::Node& own = nodes[own_leaf];
  const Box window = level_starts.size() > 1 ? box_in(nodes[level_starts[1] + own_leaf / fanout], own_leaf % fanout)
                                             : Box{{}, {}}.grown(infinity);
  descend(nodes, level_starts, window, own_leaf, [&](std::uint32_t leaf, std::uint32_t slots) HWY_ATTR {
    for (; slots != 0; slots &= slots - 1) {
      const std::uint32_t slot = std::countr_zero(slots);
      std::uint32_t partners = slots_meeting(own, box_in(nodes[leaf], slot));
      if (leaf == own_leaf) partners &= (1U << slot) - 1;
      for (; partners != 0; partners &= partners - 1) {
        pairs.push_back({items[own_leaf * fanout + std::countr_zero(partners)], items[leaf * fanout + slot]});
      }
    }
    return true;
  });
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {
namespace {

HWY_EXPORT(find_boxes);
HWY_EXPORT(find_pairs);

constexpr std::size_t fanout = BoxIndex::Node::fanout;

/// Appends the nodes that hold `count` boxes, and returns the box round each.
template <class BoxAt>
std::vector<Box> pack(std::vector<BoxIndex::Node>& nodes, std::size_t count, BoxAt box_at) {
  constexpr double never = std::numeric_limits<double>::quiet_NaN();  // meets no window, not even an endless one
  std::vector<Box> parents((count + fanout - 1) / fanout);
  for (std::size_t parent = 0; parent < parents.size(); ++parent) {
    BoxIndex::Node node;
    for (std::size_t slot = 0, at = parent * fanout; slot < fanout; ++slot, ++at) {
      Box box = at < count ? box_at(at) : Box{};
      if (box.empty()) box = {{never, never}, {never, never}};
      parents[parent].add(box);
      node.min_x[slot] = box.min.x;
      node.min_y[slot] = box.min.y;
      node.max_x[slot] = box.max.x;
      node.max_y[slot] = box.max.y;
    }
    nodes.push_back(node);
  }
  return parents;
}

std::vector<std::uint32_t> order_by_centre(std::span<const Box> boxes) {
  std::vector<Point> centres(boxes.size());
  std::transform(boxes.begin(), boxes.end(), centres.begin(), [](const Box& box) {
    const Point centre = box.centre();
    return std::isfinite(centre.x) && std::isfinite(centre.y) ? centre : Point{};
  });
  return hilbert_order(centres);
}

}  // namespace

BoxIndex::BoxIndex(std::span<const Box> boxes) : items_(order_by_centre(boxes)) {
  if (boxes.empty()) return;
  nodes_.reserve(boxes.size() / (fanout - 1) + 12);
  level_starts_.push_back(0);
  std::vector<Box> level = pack(nodes_, boxes.size(), [&](std::size_t at) { return boxes[items_[at]]; });
  while (level.size() > 1) {
    level_starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    level = pack(nodes_, level.size(), [&](std::size_t at) { return level[at]; });
  }
  bounds_ = level.front();
}

void BoxIndex::query(const Box& window, std::vector<std::uint32_t>& found, std::size_t limit) const {
  found.clear();
  if (nodes_.empty() || window.empty()) return;
  HWY_DYNAMIC_DISPATCH(find_boxes)(nodes_.data(), level_starts_, items_.data(), window, limit, found);
  if (found.size() > limit) found.resize(limit);
}

void BoxIndex::add_pairs(std::size_t batch, std::vector<Pair>& pairs) const {
  HWY_DYNAMIC_DISPATCH(find_pairs)
  (nodes_.data(), level_starts_, items_.data(), static_cast<std::uint32_t>(batch), pairs);
}

}  // namespace elbowroom
#endif
