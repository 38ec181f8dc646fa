// What the copies of a Locator share: the regions, and an index that is as fine as the queries so far repay.
#pragma once

#include <atomic>
#include <forward_list>
#include <mutex>
#include <vector>

#include "polygon/locate/index.hpp"

namespace elbowroom {

struct Locator::State {
  State(std::span<const Region> regions, const LocatorOptions& options);

  /// The index for so many more queries.
  [[nodiscard]] const locating::Index& index_for(std::size_t queries) {
    const Stage* stage = latest_.load(std::memory_order_acquire);
    if (stage->serves == for_ever) return stage->index;
    const std::uint64_t asked = asked_.fetch_add(queries, std::memory_order_relaxed) + queries;
    return asked <= stage->serves ? stage->index : refined(asked);
  }
  [[nodiscard]] std::size_t bytes();

 private:
  static constexpr std::uint64_t for_ever = UINT64_MAX;

  struct Stage {
    locating::Index index;
    std::uint64_t serves;  // until there have been so many queries
  };

  void add_stage(locating::Budget budget, std::uint64_t serves);
  const locating::Index& refined(std::uint64_t asked);

  std::vector<Point> vertices_;
  std::vector<locating::Run> rings_;
  locating::Budget finest_;
  std::forward_list<Stage> stages_;  // the latest first. Other threads may still be searching the others
  std::atomic<const Stage*> latest_;
  std::atomic<std::uint64_t> asked_ = 0;
  std::mutex refining_;
};

}  // namespace elbowroom
