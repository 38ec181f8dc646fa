// WebAssembly's instructions to copy and fill memory are calls into the browser, which cost more than most copies do.
// So the other sources are built to call these, and only long runs of bytes go that way.
#include <array>
#include <cstddef>
#include <cstdint>

namespace {

constexpr std::size_t longest_short = 64;

using Sixteen = char __attribute__((vector_size(16)));

/// As two pieces that may overlap. Both are read before either is written.
template <class Piece>
[[gnu::always_inline]] inline void copy_ends(char* to, const char* from, std::size_t size) {
  Piece first, last;
  __builtin_memcpy_inline(&first, from, sizeof first);
  __builtin_memcpy_inline(&last, from + size - sizeof last, sizeof last);
  __builtin_memcpy_inline(to, &first, sizeof first);
  __builtin_memcpy_inline(to + size - sizeof last, &last, sizeof last);
}

[[gnu::always_inline]] inline void copy_short(char* to, const char* from, std::size_t size) {
  using ThirtyTwo = char __attribute__((vector_size(32)));
  if (size >= 16) return size > 32 ? copy_ends<ThirtyTwo>(to, from, size) : copy_ends<Sixteen>(to, from, size);
  if (size >= 4) return size > 8 ? copy_ends<std::uint64_t>(to, from, size) : copy_ends<std::uint32_t>(to, from, size);
  if (size >= 2) return copy_ends<std::uint16_t>(to, from, size);
  if (size == 1) *to = *from;
}

}  // namespace

extern "C" void* memmove(void* to, const void* from, std::size_t size) {
  if (size > longest_short) return __builtin_memmove(to, from, size);
  copy_short(static_cast<char*>(to), static_cast<const char*>(from), size);
  return to;
}

extern "C" void* memcpy(void* to, const void* from, std::size_t size) __attribute__((alias("memmove")));

extern "C" void* memset(void* to, int value, std::size_t size) {
  static constexpr std::array<char, longest_short> zeros{};
  if (size > longest_short || value != 0) return __builtin_memset(to, value, size);
  copy_short(static_cast<char*>(to), zeros.data(), size);
  return to;
}
