#include "system/pages.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "system/platform.h"

namespace benchlint {
namespace {

constexpr std::size_t small_page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20;
// calloc passes over the cache of small blocks that each thread has.
constexpr std::size_t cached_below = 1024;
// calloc may clear a block at once, on one thread. A mapping is cleared by the threads that fill it.
constexpr std::size_t mapped_from = std::size_t{128} << 10;

// Linux aligns a mapping to huge pages when its length is a multiple of them.
std::size_t mapped_length(std::size_t bytes) {
  const std::size_t page = bytes < huge_page ? small_page : huge_page;
  return (bytes + small_page + page - 1) / page * page;
}

// Columns are filled side by side. If they all began at the start of a page, the same row of each would compete for
// one set of the cache.
std::size_t next_offset() {
  constexpr std::size_t three_lines = 192;
  static std::atomic<std::size_t> blocks{0};
  return blocks++ * three_lines % small_page;
}

}  // namespace

void* allocate_pages(std::size_t bytes) {
  if (bytes == 0) return nullptr;
  if (bytes < cached_below) return std::memset(::operator new(bytes), 0, bytes);
  if (bytes < mapped_from) {
    void* memory = std::calloc(bytes, 1);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
  }
  void* memory = mmap(nullptr, mapped_length(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  if (bytes >= huge_page) prefer_huge_pages(memory, mapped_length(bytes));
  return static_cast<char*>(memory) + next_offset();
}

void free_pages(void* memory, std::size_t bytes) {
  if (bytes < cached_below) {
    ::operator delete(memory);
  } else if (bytes < mapped_from) {
    std::free(memory);
  } else {
    munmap(static_cast<char*>(memory) - reinterpret_cast<std::uintptr_t>(memory) % small_page, mapped_length(bytes));
  }
}

}  // namespace benchlint
