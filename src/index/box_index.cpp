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

/// Calls `visit(leaf, slots)` for the leaves from `first_leaf` on that `window` may meet, until it returns false.
template <class Visit>
HWY_INLINE void descend(const BoxIndex::Node* nodes, std::span<const std::uint32_t> level_starts, const Box& window,
                        std::uint64_t first_leaf, Visit&& visit) {
  // A level and a node within it are one number. Stored as two and loaded as one, they would stall the CPU.
  const auto step = [](std::uint64_t level, std::uint32_t node) { return level << 32 | node; };
  constexpr std::size_t most_levels = 11;  // for 2^32 boxes
  std::uint64_t stack[most_levels * fanout];
  stack[0] = step(level_starts.size() - 1, 0);
  for (std::size_t size = 1; size > 0;) {
    const auto node = static_cast<std::uint32_t>(stack[--size]);
    const std::uint64_t level = stack[size] >> 32;
    std::uint32_t slots = slots_meeting(nodes[level_starts[level] + node], window);
    if (level == 0) {
      if (!visit(node, slots)) return;
      continue;
    }
    const std::uint64_t first_child = first_leaf >> 3 * (level - 1);
    if (first_child / fanout == node) slots &= ~0U << first_child % fanout;
    for (; slots != 0; slots &= slots - 1) stack[size++] = step(level - 1, node * fanout + std::countr_zero(slots));
  }
}

void find_boxes(const BoxIndex::Node* nodes, std::span<const std::uint32_t> level_starts, const std::uint32_t* items,
                const Box& window, std::size_t limit, std::vector<std::uint32_t>& found) {
  descend(nodes, level_starts, window, 0, [&](std::uint32_t leaf, std::uint32_t slots) HWY_ATTR {
    for (; slots != 0; slots &= slots - 1) found.push_back(items[leaf * fanout + std::countr_zero(slots)]);
    return found.size() < limit;
  });
}

void find_pairs(const BoxIndex::Node* nodes, std::span<const std::uint32_t> level_starts, const std::uint32_t* items,
                std::uint32_t own_leaf, std::vector<BoxIndex::Pair>& pairs) {
  const BoxIndex::Node& own = nodes[own_leaf];
  const Box window = level_starts.size() > 1 ? nodes[level_starts[1] + own_leaf / fanout].box(own_leaf % fanout)
                                             : Box{{}, {}}.grown(infinity);
  descend(nodes, level_starts, window, own_leaf, [&](std::uint32_t leaf, std::uint32_t slots) HWY_ATTR {
    // A byte for each slot of `leaf`, with a bit for each of `own`. One loop over them all mispredicts least.
    std::uint64_t meeting = 0;
    for (; slots != 0; slots &= slots - 1) {
      const std::uint32_t slot = std::countr_zero(slots);
      meeting |= std::uint64_t{slots_meeting(own, nodes[leaf].box(slot))} << slot * fanout;
    }
    constexpr std::uint64_t below_diagonal = 0x7f3f1f0f07030100;
    if (leaf == own_leaf) meeting &= below_diagonal;
    for (; meeting != 0; meeting &= meeting - 1) {
      const std::uint32_t bit = std::countr_zero(meeting);
      pairs.push_back({items[own_leaf * fanout + bit % fanout], items[leaf * fanout + bit / fanout]});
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

void put(BoxIndex::Node& node, std::size_t slot, Box box) {
  constexpr double never = std::numeric_limits<double>::quiet_NaN();  // meets no window, not even an endless one
  if (box.empty()) box = {{never, never}, {never, never}};
  node.min_x[slot] = box.min.x;
  node.min_y[slot] = box.min.y;
  node.max_x[slot] = box.max.x;
  node.max_y[slot] = box.max.y;
}

Box bounds_of(const BoxIndex::Node& node) {
  Box box;
  for (std::size_t slot = 0; slot < fanout; ++slot) box.add(node.box(slot));
  return box;
}

constexpr std::size_t nodes_for(std::size_t count) { return (count + fanout - 1) / fanout; }

/// Fills the nodes that hold `count` boxes.
template <class BoxAt>
void pack(BoxIndex::Node* nodes, std::size_t count, BoxAt box_at) {
  for (std::size_t at = 0; at < count; ++at) put(nodes[at / fanout], at % fanout, box_at(at));
  for (std::size_t at = count; at % fanout != 0; ++at) put(nodes[at / fanout], at % fanout, {});
}

Point finite_centre(const Box& box) {
  const Point centre = box.centre();
  return std::isfinite(centre.x) && std::isfinite(centre.y) ? centre : Point{};
}

}  // namespace

BoxIndex::BoxIndex(std::span<const Box> boxes) {
  Workspace workspace;
  rebuild(boxes, workspace);
}

void BoxIndex::rebuild(std::span<const Box> boxes, Workspace& workspace) {
  workspace.centres.resize(boxes.size());
  std::transform(boxes.begin(), boxes.end(), workspace.centres.begin(), finite_centre);
  hilbert_order(workspace.centres, items_, workspace.keys);

  level_starts_.clear();
  level_starts_.reserve(4);
  std::size_t node_count = 0;
  for (std::size_t width = nodes_for(size()); width > 0; width = width == 1 ? 0 : nodes_for(width)) {
    level_starts_.push_back(static_cast<std::uint32_t>(node_count));
    node_count += width;
  }
  nodes_.resize(node_count);
  pack(nodes_.data(), size(), [&](std::size_t rank) {
    __builtin_prefetch(&boxes[items_[std::min(rank + 32, size() - 1)]]);
    return boxes[items_[rank]];
  });
  for (std::size_t level = 1; level < level_count(); ++level) {
    pack(&nodes_[level_starts_[level]], level_starts_[level] - level_starts_[level - 1],
         [&](std::size_t child) { return bounds_of(node(level - 1, child)); });
  }
  bounds_ = nodes_.empty() ? Box{} : bounds_of(nodes_.back());
}

bool BoxIndex::replace(std::size_t rank, const Box& box) {
  const std::size_t leaf = rank / fanout;
  if (!box.empty() && !(level_count() > 1 ? node(1, leaf / fanout).box(leaf % fanout) : bounds_).contains(box)) {
    return false;
  }
  put(nodes_[leaf], rank % fanout, box);
  return true;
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
