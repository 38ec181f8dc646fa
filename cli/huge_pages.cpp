// Asks Linux for huge pages behind the heap and large arrays. Most systems give them only on request, and a short job
// on a large file otherwise spends much of its time faulting in small ones. A library may not choose this for its host,
// so it is here.
#include <cstdlib>
#include <new>

#ifdef __GLIBC__

#include <malloc.h>
#include <unistd.h>

#include <atomic>

#include "core/large_pages.hpp"

namespace {

constexpr int large_array = 2 << 20;
constexpr int heap_step = 32 << 20;

/// How far the heap is dealt with. It stays null in a small job, for which one huge page would be too much to clear.
std::atomic<char*> advised_end = nullptr;

/// From now on the heap grows in long steps, and holds large arrays too, so that their pages are used again.
void begin_large_job() {
  if (advised_end.exchange(static_cast<char*>(::sbrk(0))) != nullptr) return;
  ::mallopt(M_TOP_PAD, heap_step);
  ::mallopt(M_MMAP_THRESHOLD, 4 * large_array);
  ::mallopt(M_TRIM_THRESHOLD, 2 * heap_step);
}

void advise_new_heap() {
  char* before = advised_end.load(std::memory_order_relaxed);
  if (before == nullptr) return;
  char* now = static_cast<char*>(::sbrk(0));
  if (now == before) return;
  advised_end.store(now, std::memory_order_relaxed);
  if (now > before) elbowroom::prefer_large_pages(before, static_cast<std::size_t>(now - before));
}

}  // namespace

void* operator new(std::size_t size) {
  if (size >= large_array && advised_end == nullptr) begin_large_job();
  void* memory = std::malloc(size > 0 ? size : 1);
  if (memory == nullptr) throw std::bad_alloc();
  if (size >= large_array) elbowroom::prefer_large_pages(memory, size);
  advise_new_heap();
  return memory;
}

// A sanitizer supplies each form by itself, so each that pairs with `delete` below is replaced.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size > 0 ? size : 1);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

#endif
