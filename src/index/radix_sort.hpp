#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>

#include "core/compact.hpp"

namespace elbowroom {

inline constexpr std::size_t few_keys = 96;

/// Puts each of a few keys in its place by counting those before it, which takes no branch and runs in vector lanes.
/// At most 24 bits from `first_bit` on are set.
inline void sort_by_counting(std::span<const std::uint64_t> keys, std::span<std::uint64_t> sorted, int first_bit) {
  constexpr std::size_t block = 16;
  std::array<std::int32_t, few_keys> values;
  for (std::size_t i = 0; i < keys.size(); ++i) values[i] = static_cast<std::int32_t>(keys[i] >> first_bit << 7 | i);
  for (std::size_t i = keys.size(); i % block != 0; ++i) values[i] = 0;
  for (std::size_t first = 0; first < keys.size(); first += block) {
    std::array<std::uint32_t, block> ranks{};
    for (const std::int32_t value : std::span(values).first(keys.size())) {
#pragma GCC unroll 4  // any further, and it would not be vectorised
      for (std::size_t i = 0; i < block; ++i) ranks[i] += value < values[first + i] ? 1 : 0;
    }
    for (std::size_t i = first; i < std::min(first + block, keys.size()); ++i) sorted[ranks[i - first]] = keys[i];
  }
}

/// Sorts keys in O(n) by their bits from `first_bit` up to `end_bit`. Higher bits must be clear, and lower ones in
/// order already. `spare` is as long as `keys`. The two spans may change places, so that `keys` is the result.
inline void radix_sort(std::span<std::uint64_t>& keys, std::span<std::uint64_t>& spare, int first_bit, int end_bit) {
  if (!compact && keys.size() < few_keys) {
    if (end_bit - first_bit > 24) return std::sort(keys.begin(), keys.end());
    sort_by_counting(keys, spare, first_bit);
    return std::swap(keys, spare);
  }
  for (int shift = first_bit; shift < end_bit; shift += 8) {
    std::array<std::uint32_t, 256> starts{};
    for (const std::uint64_t key : keys) ++starts[key >> shift & 255];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t key : keys) spare[starts[key >> shift & 255]++] = key;
    std::swap(keys, spare);
  }
}

}  // namespace elbowroom
