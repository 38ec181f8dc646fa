// Sorting by counting, which takes no branches that could not be guessed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace elbowroom::overlay {

/// Calls `put(item, place)` for each of `count` items, such that the places are in the order of `bucket_of(item)`.
/// It leaves in `ends` where each bucket ends, and returns the size of the largest.
template <class BucketOf, class Put>
std::uint32_t sort_into_buckets(std::size_t count, std::size_t buckets, BucketOf bucket_of, Put put,
                                std::vector<std::uint32_t>& ends) {
  ends.assign(buckets, 0);
  for (std::uint32_t item = 0; item < count; ++item) ++ends[bucket_of(item)];
  std::uint32_t largest = 0;
  std::uint32_t total = 0;
  for (std::uint32_t& end : ends) {
    largest = std::max(largest, end);
    total += std::exchange(end, total);
  }
  for (std::uint32_t item = 0; item < count; ++item) put(item, ends[bucket_of(item)]++);
  return largest;
}

/// Sorts items that are spread along a line. Where they crowd it is no slower than `std::sort`.
template <class Item>
class SpreadSorter {
 public:
  /// `place_of` never falls in the order of `less`, and runs from about `from` to `to`.
  template <class PlaceOf, class Less>
  void sort(std::span<Item> items, double from, double to, PlaceOf place_of, Less less) {
    constexpr std::size_t few = 8;
    constexpr std::size_t crowd = 32;
    if (items.size() > few) {
      const std::size_t buckets = 2 * items.size();
      const auto last = static_cast<double>(buckets - 1);
      const double scale = last / (to - from);
      unsorted_.assign(items.begin(), items.end());
      const auto bucket_of = [&](std::uint32_t item) {
        return static_cast<std::uint32_t>(std::min(last, std::max(0.0, (place_of(unsorted_[item]) - from) * scale)));
      };
      const auto put = [&](std::uint32_t item, std::uint32_t place) { items[place] = unsorted_[item]; };
      if (sort_into_buckets(items.size(), buckets, bucket_of, put, ends_) > crowd) {
        for (std::size_t bucket = 0, begin = 0; bucket < buckets; begin = ends_[bucket++]) {
          const std::span<Item> own = items.first(ends_[bucket]).subspan(begin);
          if (own.size() > crowd) std::sort(own.begin(), own.end(), less);
        }
      }
    }
    for (std::size_t next = 1; next < items.size(); ++next) {
      for (std::size_t at = next; at > 0 && less(items[at], items[at - 1]); --at) std::swap(items[at], items[at - 1]);
    }
  }

 private:
  std::vector<Item> unsorted_;
  std::vector<std::uint32_t> ends_;
};

}  // namespace elbowroom::overlay
