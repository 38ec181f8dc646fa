// WebAssembly has one size of page.
#pragma once

#include <cstddef>
#include <vector>

namespace elbowroom {

inline void prefer_large_pages(const void* /*memory*/, std::size_t /*bytes*/) {}

template <class Item>
[[nodiscard]] std::vector<Item> large_vector(std::size_t count) {
  return std::vector<Item>(count);
}

template <class Item>
[[nodiscard]] std::vector<Item> large_vector(std::size_t count, Item value) {
  return std::vector<Item>(count, value);
}

}  // namespace elbowroom
