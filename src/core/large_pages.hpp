#pragma once

#include <cstddef>
#include <vector>

namespace elbowroom {

/// Asks for large pages under memory that is not yet touched. Only speed depends on the answer.
void prefer_large_pages(void* start, std::size_t bytes);

/// `count` times `value`. In small pages, faults and address look-ups cost more than light work on a long array does.
template <class Item>
[[nodiscard]] std::vector<Item> large_vector(std::size_t count, Item value = {}) {
  std::vector<Item> items;
  items.reserve(count);
  prefer_large_pages(items.data(), count * sizeof(Item));
  items.resize(count, value);
  return items;
}

}  // namespace elbowroom
