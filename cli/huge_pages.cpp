// Asks Linux for huge pages behind large arrays. Most systems give them only on request, and a short job on a large
// file otherwise spends much of its time faulting in small ones. A library may not choose this for its host, so it is
// here.
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

#ifdef MADV_HUGEPAGE

void* operator new(std::size_t size) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  void* memory = std::malloc(size > 0 ? size : 1);
  if (memory == nullptr) throw std::bad_alloc();
  if (size >= huge_page) {
    const std::size_t before_boundary = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
    ::madvise(static_cast<char*>(memory) + before_boundary, size - before_boundary, MADV_HUGEPAGE);
  }
  return memory;
}

// A sanitizer supplies each form by itself, so each that pairs with `delete` below is replaced.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size > 0 ? size : 1);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

#endif
