#include "index/moving_index.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/moving_index.cpp"
#include <hwy/foreach_target.h>

#include "index/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

constexpr std::size_t fanout = BoxIndex::Node::fanout;

/// Up to `fanout` leaves. To measure all their boxes takes less time than to guess wrongly which leaves matter.
HWY_INLINE void find_near_among_few(const BoxIndex& index, const std::uint32_t* items, const Box& box,
                                    const double& limit, const std::function<void(std::uint32_t)>& visit) {
  const Doubles d;
  const std::size_t leaves = index.batch_count();
  Column squares[fanout];
  for (std::size_t leaf = 0; leaf < leaves; ++leaf) find_gaps(index.node(0, leaf), box.min, box.max, squares[leaf]);
  const auto for_each_vector = [&](const auto& take) HWY_ATTR {
    for (std::size_t rank = 0; rank < leaves * fanout; rank += hn::Lanes(d))
      take(hn::Load(d, squares[rank / fanout].values + rank % fanout), rank);
  };
  while (true) {
    Lanes least = hn::Set(d, infinity);
    for_each_vector([&](Lanes some, std::size_t) HWY_ATTR { least = hn::Min(least, some); });
    least = hn::MinOfLanes(d, least);
    if (!(hn::GetLane(least) < limit)) return;
    std::uint64_t ranks = 0;
    for_each_vector([&](Lanes some, std::size_t rank)
                        HWY_ATTR { ranks |= std::uint64_t{bits_of(hn::Eq(some, least))} << rank; });
    const auto rank = static_cast<std::size_t>(std::countr_zero(ranks));
    squares[rank / fanout].values[rank % fanout] = infinity;
    visit(items[index.spatial_order()[rank]]);
  }
}

void find_near(const BoxIndex& index, const std::uint32_t* items, const Box& box, const double& limit,
               const std::function<void(std::uint32_t)>& visit) {
  if (index.batch_count() <= fanout) return find_near_among_few(index, items, box, limit, visit);
  visit_near(index, box.min, box.max, limit, [&](std::uint32_t position) HWY_ATTR { visit(items[position]); });
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(find_near);

void MovingIndex::search_near(Groups groups, const Box& box, const double& limit,
                              const std::function<void(std::uint32_t)>& visit) const {
  for_each_tier(groups, [&](const Tier& tier, Groups) {
    HWY_DYNAMIC_DISPATCH(find_near)(tier.index, tier.items.data(), box, limit, visit);
  });
}

void MovingIndex::make_room_for(std::uint32_t item) {
  const std::size_t size = item + item / 2 + fanout * fanout;
  places_.resize(size, Place());
  boxes_.resize(size);
  edited_.reserve(size);
}

void MovingIndex::settle() {
  Groups touched = 0;
  for (const std::uint32_t item : edited_) {
    if (places_[item].next_group >= groups_.size()) groups_.resize(places_[item].next_group + 1);
    touched |= Groups{1} << places_[item].group | Groups{1} << places_[item].next_group;
    take_edit(item);
  }
  edited_.clear();
  used_ |= touched;
  for (; touched != 0; touched &= touched - 1) house_arrivals(static_cast<std::uint8_t>(std::countr_zero(touched)));
}

inline void MovingIndex::take_edit(std::uint32_t item) {
  Place& place = places_[item];
  const Box& box = boxes_[item];
  place.edited = false;
  // A worn tier is about to be dissolved, so it is not worth mending.
  if (place.tier != nowhere && !tier_of(place).is_worn()) {
    Tier& tier = tier_of(place);
    if (place.group == place.next_group && !box.empty() && tier.index.replace(place.rank, box)) return;
    tier.index.replace(place.rank, {});
    ++tier.gone;
  }
  place.tier = nowhere;
  if (box.empty()) return;
  std::vector<std::uint32_t>& arrivals = groups_[place.next_group].arrivals;
  if (arrivals.capacity() == 0) arrivals.reserve(fanout * fanout);
  arrivals.push_back(item);
}

void MovingIndex::dissolve(std::uint8_t group, std::uint8_t tier) {
  Tier& old = groups_[group].tiers[tier];
  for (const std::uint32_t item : old.items) {
    if (places_[item].tier == tier && places_[item].group == group) groups_[group].arrivals.push_back(item);
  }
  old.items.clear();
  old.gone = 0;
}

void MovingIndex::house_arrivals(std::uint8_t group) {
  auto& [tiers, arrivals] = groups_[group];
  for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
    if (tiers[tier].is_worn()) dissolve(group, static_cast<std::uint8_t>(tier));
    tiers[tier].edited = 0;
  }
  if (arrivals.empty()) return;

  std::uint8_t tier = 0;
  tiers.reserve(4);
  for (std::uint64_t room = fanout;; room *= fanout, ++tier) {
    if (tier == tiers.size()) tiers.emplace_back();
    // Where the arrivals alone are too many, a smaller tier may as well join them: searches then have one less.
    dissolve(group, tier);
    if (arrivals.size() <= room) break;
  }
  Tier& home = tiers[tier];
  home.items.insert(home.items.end(), arrivals.begin(), arrivals.end());
  arrivals.clear();
  // Small worlds share the thread's memory, which spares each its allocations. A large one's goes when it does.
  thread_local Scratch shared;
  auto& [packing, workspace] = home.items.size() <= 1024 ? shared : scratch_;
  packing.resize(home.items.size());
  std::transform(home.items.begin(), home.items.end(), packing.begin(), [&](auto item) { return boxes_[item]; });
  home.index.rebuild(packing, workspace);
  std::uint32_t rank = 0;
  for (const std::uint32_t position : home.index.spatial_order()) places_[home.items[position]] = {rank++, group, tier};
}

void MovingIndex::query(const Box& window, Groups groups, std::vector<std::uint32_t>& found) const {
  thread_local std::vector<std::uint32_t> positions;
  for_each_tier(groups, [&](const Tier& tier, Groups) {
    tier.index.query(window, positions);
    for (const std::uint32_t position : positions) found.push_back(tier.items[position]);
  });
}

void MovingIndex::add_pairs_within(const Tier& tier, std::vector<BoxIndex::Pair>& pairs) {
  const std::size_t start = pairs.size();
  for (std::size_t batch = 0; batch < tier.index.batch_count(); ++batch) tier.index.add_pairs(batch, pairs);
  for (BoxIndex::Pair& pair : std::span(pairs).subspan(start)) pair = {tier.items[pair.first], tier.items[pair.second]};
}

// Box by box, since a batch of the few may be spread over a great number of the many.
void MovingIndex::add_pairs_between(const Tier& few, const Tier& many, std::vector<BoxIndex::Pair>& pairs) {
  thread_local std::vector<std::uint32_t> positions;
  for (std::size_t rank = 0; rank < few.index.size(); ++rank) {
    many.index.query(few.index.node(0, rank / fanout).box(rank % fanout), positions);
    for (const std::uint32_t position : positions) {
      pairs.push_back({few.items[few.index.spatial_order()[rank]], many.items[position]});
    }
  }
}

void MovingIndex::add_pairs(Groups some, Groups others, std::vector<BoxIndex::Pair>& pairs) const {
  for_each_tier(some | others, [&](const Tier& tier, Groups group) {
    const Groups partners = ((group & some) != 0 ? others : 0) | ((group & others) != 0 ? some : 0);
    for_each_tier(partners, [&](const Tier& partner, Groups partner_group) {
      if (&partner == &tier) return add_pairs_within(tier, pairs);
      // Two tiers of one group never have the same size, since each is too large for the one before.
      if (std::pair(tier.items.size(), group) < std::pair(partner.items.size(), partner_group)) {
        add_pairs_between(tier, partner, pairs);
      }
    });
  });
}

}  // namespace elbowroom
#endif
