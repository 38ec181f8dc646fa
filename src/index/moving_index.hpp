#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "elbowroom/box_index.hpp"

namespace elbowroom {

/// An index of numbered boxes that come, move and go. Each is in one of 64 groups, and a search takes a mask of those.
///
/// A group is a few packed indexes, its tiers, each with room for eight times as many boxes as the one before (Bentley
/// and Saxe's logarithmic method). A box that leaves its batch goes to the smallest tier, and a tier in which many have
/// moved is packed again. So an edit takes amortised O(log n), no tree ever grows loose, and what stands still ends up
/// apart from what moves.
class MovingIndex {
 public:
  using Groups = std::uint64_t;

  /// Adds or moves a box. An empty one takes it out. Searches may follow only after `settle`.
  void set(std::uint32_t item, const Box& box, std::uint8_t group) {
    if (item >= places_.size()) make_room_for(item);
    Place& place = places_[item];
    // Number by number, as it has just been written. To read two at once would stall the CPU.
    boxes_[item] = {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
    place.next_group = group;
    if (place.edited) return;
    place.edited = true;
    edited_.push_back(item);
    if (place.tier != nowhere) ++tier_of(place).edited;
  }

  /// Takes in the edits. It keeps all its memory for the next time.
  void settle();

  /// Appends the items whose boxes meet `window`.
  void query(const Box& window, Groups groups, std::vector<std::uint32_t>& found) const;

  /// Appends the pairs whose boxes meet and of which one is in `some` and the other in `others`, each once.
  void add_pairs(Groups some, Groups others, std::vector<BoxIndex::Pair>& pairs) const;

  /// Calls `visit(item)` for each box whose gap from `box` has a square below `limit`, roughly from the nearest on.
  /// `visit` may lower `limit`.
  void search_near(Groups groups, const Box& box, const double& limit,
                   const std::function<void(std::uint32_t)>& visit) const;

  /// The same for any measure. It calls `visit(item)` for each box whose `gap(box)` is at most `limit`, roughly from
  /// the least gap up. `visit` may lower `limit`. The gap of a box must not be less than that of one round it; NaN
  /// passes a box over.
  template <class Gap, class Visit>
  void search(Groups groups, const Gap& gap, const double& limit, const Visit& visit) const {
    for_each_tier(groups, [&](const Tier& tier, Groups) {
      search_below(tier, tier.index.level_count() - 1, 0, gap, limit, visit);
    });
  }

 private:
  struct Scratch {
    std::vector<Box> packing;
    BoxIndex::Workspace workspace;
  };

  static constexpr std::uint8_t nowhere = 255;
  static constexpr std::size_t fanout = BoxIndex::Node::fanout;

  struct Place {
    std::uint32_t rank = 0;  // in the spatial order of its tier
    std::uint8_t group = 0;
    std::uint8_t tier = nowhere;
    std::uint8_t next_group = 0;
    bool edited = false;
  };

  struct Tier {
    BoxIndex index;
    std::vector<std::uint32_t> items;  // by position in `index`, with those that have gone; none if it is out of use
    std::size_t edited = 0;            // since the last `settle`
    std::size_t gone = 0;

    [[nodiscard]] bool is_worn() const { return 4 * edited + 2 * gone > items.size(); }
  };

  struct Group {
    std::vector<Tier> tiers;
    std::vector<std::uint32_t> arrivals;  // that wait for a tier
  };

  Tier& tier_of(const Place& place) { return groups_[place.group].tiers[place.tier]; }
  void make_room_for(std::uint32_t item);
  void take_edit(std::uint32_t item);
  void dissolve(std::uint8_t group, std::uint8_t tier);
  void house_arrivals(std::uint8_t group);
  static void add_pairs_within(const Tier& tier, std::vector<BoxIndex::Pair>& pairs);
  static void add_pairs_between(const Tier& few, const Tier& many, std::vector<BoxIndex::Pair>& pairs);

  /// Calls `visit(tier, its group's bit)`, in a group from the largest down.
  template <class Visit>
  void for_each_tier(Groups groups, const Visit& visit) const {
    for (groups &= used_; groups != 0; groups &= groups - 1) {
      const int group = std::countr_zero(groups);
      const std::vector<Tier>& tiers = groups_[group].tiers;
      for (auto tier = tiers.rbegin(); tier != tiers.rend(); ++tier) {
        if (!tier->items.empty()) visit(*tier, Groups{1} << group);
      }
    }
  }

  template <class Gap, class Visit>
  static void search_below(const Tier& tier, std::size_t level, std::size_t number, const Gap& gap, const double& limit,
                           const Visit& visit) {
    const BoxIndex::Node& node = tier.index.node(level, number);
    std::array<double, fanout> gaps;
    std::uint32_t open = 0;
    for (std::size_t slot = 0; slot < fanout; ++slot) gaps[slot] = gap(node.box(slot));
    for (std::size_t slot = 0; slot < fanout; ++slot) {
      open |= (std::uint32_t{gaps[slot] <= limit} & std::uint32_t{node.min_x[slot] <= node.max_x[slot]}) << slot;
    }
    while (open != 0) {
      int least = std::countr_zero(open);
      for (std::uint32_t rest = open & (open - 1); rest != 0; rest &= rest - 1) {
        if (gaps[std::countr_zero(rest)] < gaps[least]) least = std::countr_zero(rest);
      }
      if (gaps[least] > limit) return;
      open ^= 1U << least;
      if (level == 0) {
        visit(tier.items[tier.index.spatial_order()[number * fanout + least]]);
      } else {
        search_below(tier, level - 1, number * fanout + least, gap, limit, visit);
      }
    }
  }

  std::vector<Box> boxes_;
  std::vector<Place> places_;
  std::vector<std::uint32_t> edited_;
  std::vector<Group> groups_;
  Groups used_ = 0;
  Scratch scratch_;
};

}  // namespace elbowroom
