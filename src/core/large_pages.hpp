#pragma once

#include <cstddef>
#include <vector>

namespace elbowroom {

/// Asks for large pages under memory that is not yet touched. Only speed depends on the answer.
void prefer_large_pages(void* start, std::size_t bytes);

/// In small pages, faults and address look-ups cost more than light work on a long array does.
template <class Item>
void reserve_large(std::vector<Item>& items, std::size_t count) {
  if (count <= items.capacity()) return;
  items.reserve(count);
  prefer_large_pages(items.data(), count * sizeof(Item));
}

template <class Item>
void resize_large(std::vector<Item>& items, std::size_t count) {
  reserve_large(items, count);
  items.resize(count);
}

/// `count` zeros, which are quicker to write than copies of a value.
template <class Item>
[[nodiscard]] std::vector<Item> large_vector(std::size_t count) {
  std::vector<Item> items;
  resize_large(items, count);
  return items;
}

/// `count` times `value`.
template <class Item>
[[nodiscard]] std::vector<Item> large_vector(std::size_t count, Item value) {
  std::vector<Item> items;
  reserve_large(items, count);
  items.resize(count, value);
  return items;
}

}  // namespace elbowroom
