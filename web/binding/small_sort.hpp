// One short merge sort serves for std::sort and std::stable_sort. It is included before every source of the engine.
//
// libc++ spends 3 to 9 kB on each use of either, and the engine has about fifty. Both hand their work to the two
// functions that are overloaded here. Should a later libc++ rename them, its own sorts return, and only the size grows.
#pragma once

// Not <algorithm>, which must find the overloads already declared.
#include <concepts>
#include <cstddef>
#include <iterator>
#include <new>
#include <utility>

namespace elbowroom::web {

inline constexpr std::ptrdiff_t longest_inserted = 12;

/// `spare` is raw memory for half of the items. Neither `less` nor moving an item may throw.
template <class Item, class Less>
void merge_sort(Item* first, Item* last, Item* spare, Less& less) {
  if (last - first <= longest_inserted) {
    for (Item* next = first + 1; next < last; ++next) {
      Item item(std::move(*next));
      Item* gap = next;
      for (; gap != first && less(item, gap[-1]); --gap) *gap = std::move(gap[-1]);
      *gap = std::move(item);
    }
    return;
  }
  Item* right = first + (last - first) / 2;
  merge_sort(first, right, spare, less);
  merge_sort(right, last, spare, less);
  Item* spare_end = spare;
  for (Item* item = first; item != right; ++item) ::new (static_cast<void*>(spare_end++)) Item(std::move(*item));
  for (Item* left = spare; left != spare_end;) {
    const bool from_right = right != last && less(*right, *left);
    *first++ = std::move(*(from_right ? right : left));
    right += from_right ? 1 : 0;
    left += from_right ? 0 : 1;
  }
  while (spare_end != spare) (--spare_end)->~Item();
}

template <class Item, class Less>
void merge_sort(Item* first, std::ptrdiff_t count, Less& less) {
  static_assert(alignof(Item) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
  if (count < 2) return;
  void* spare = count > longest_inserted ? ::operator new(static_cast<std::size_t>(count / 2) * sizeof(Item)) : nullptr;
  merge_sort(first, first + count, static_cast<Item*>(spare), less);
  ::operator delete(spare);
}

}  // namespace elbowroom::web

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
_LIBCPP_BEGIN_NAMESPACE_STD

template <class Policy, contiguous_iterator Iterator, class Less>
void __sort_impl(Iterator first, Iterator last, Less& less) {
  elbowroom::web::merge_sort(std::to_address(first), last - first, less);
}

template <class Policy, contiguous_iterator Iterator, class Less>
void __stable_sort_impl(Iterator first, Iterator last, Less& less) {
  elbowroom::web::merge_sort(std::to_address(first), last - first, less);
}

_LIBCPP_END_NAMESPACE_STD
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
