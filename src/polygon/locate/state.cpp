#include "polygon/locate/state.hpp"

#include "elbowroom/error.hpp"
#include "elbowroom/monitor.hpp"
#include "polygon/locate/plan.hpp"

namespace elbowroom {

using locating::few_queries;

Locator::State::State(std::span<const Region> regions, const LocatorOptions& options) {
  std::size_t points = 0;
  std::size_t rings = 0;
  for (const Region& region : regions) {
    points += region.points().size();
    rings += region.ring_count();
  }
  if (regions.size() > 100'000'000 || points > 500'000'000) {
    throw Error("a Locator takes at most 100 million regions and 500 million vertices");
  }
  vertices_.reserve(points);
  rings_.reserve(rings);
  for (std::uint32_t number = 0; number < regions.size(); ++number) {
    locating::add_whole_rings(regions[number], number, vertices_.size(), rings_);
    vertices_.insert(vertices_.end(), regions[number].points().begin(), regions[number].points().end());
  }
  if (!rings_.empty()) rings_.back().last_of = locating::Run::cell;

  const auto size = static_cast<double>(points);
  const double bytes = options.max_bytes ? static_cast<double>(*options.max_bytes) : 64e6 + 256 * size;
  // Past 4 GB a position might not fit a cell.
  finest_ = {2e5 + 32 * size, std::min(bytes, 4e9)};
  if (options.expected_queries) {
    add_stage({static_cast<double>(*options.expected_queries), finest_.bytes}, for_ever);
  } else {
    add_stage({}, static_cast<std::uint64_t>(few_queries));
  }
}

void Locator::State::add_stage(locating::Budget budget, std::uint64_t serves) {
  stages_.push_front({locating::Index(vertices_, rings_, budget), serves});
  latest_.store(&stages_.front(), std::memory_order_release);
  if (serves == for_ever) rings_ = std::vector<locating::Run>();
}

const locating::Index& Locator::State::refined(std::uint64_t asked) {
  const Monitor none({});  // its callback might wait for a thread that waits here
  const std::scoped_lock lock(refining_);
  const auto served = static_cast<double>(stages_.front().serves);
  if (asked <= stages_.front().serves) return stages_.front().index;

  // Each stage serves several times the queries of the last, so all that were outgrown cost less than the one in use.
  const double for_sketch = locating::most_queries_for_sketch(rings_);
  const bool sketch_will_do = static_cast<double>(asked) <= for_sketch;
  const double queries = sketch_will_do ? for_sketch : std::max(static_cast<double>(asked), 8 * served);
  if (4 * queries >= finest_.queries) {
    add_stage(finest_, for_ever);
  } else {
    add_stage({queries, finest_.bytes / 4}, static_cast<std::uint64_t>(2 * queries));
    finest_.bytes = std::max(0.0, finest_.bytes - static_cast<double>(stages_.front().index.bytes()));
  }
  return stages_.front().index;
}

std::size_t Locator::State::bytes() {
  const std::scoped_lock lock(refining_);
  std::size_t sum = sizeof(State) + vertices_.size() * sizeof(Point) + rings_.size() * sizeof(locating::Run);
  for (const Stage& stage : stages_) sum += stage.index.bytes();
  return sum;
}

}  // namespace elbowroom
