#include "cli/system/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <limits>
#include <memory>

namespace chartplan::cli {
namespace {

constexpr int reserved_bytes = 32 << 20;  // a page costs memory only once it is used
constexpr int growth_bytes = 4 << 20;
constexpr int thread_heap_bytes = 64 << 20;  // the most that glibc gives one, so that it never has to grow
constexpr std::size_t huge_page_bytes = 2U << 20U;
constexpr std::size_t small_chart_bytes = 512U << 10U;

// Page faults are a fifth of a large chart's time. A small one ends before it would repay clearing a huge page.
void reserve_huge_pages() {
  char* const old_end = static_cast<char*>(sbrk(0));
  mallopt(M_TOP_PAD, reserved_bytes);
  void* volatile const spur = std::malloc(small_chart_bytes);  // more than is left, so the heap grows
  std::free(spur);
  auto size = static_cast<std::size_t>(static_cast<char*>(sbrk(0)) - old_end);
  if (size < small_chart_bytes) return;  // another allocator is in use, such as a sanitizer's
  void* start = old_end + small_chart_bytes;
  size -= small_chart_bytes;
  if (std::align(huge_page_bytes, huge_page_bytes, start, size) != nullptr) madvise(start, size, MADV_HUGEPAGE);
}

}  // namespace

void tune_heap(bool uses_all_cores) {
  // The library works on a thread of its own. Left alone, glibc would give that thread a new heap, and grow it with one
  // system call for each page. Threads that work at once need their own, or they would wait for each other's lock.
  if (!uses_all_cores) mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, growth_bytes);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
  mallopt(M_MXFAST, 0);  // merging small blocks as they are freed is cheaper than finding them again later
  reserve_huge_pages();
  mallopt(M_TOP_PAD, uses_all_cores ? thread_heap_bytes : growth_bytes);
}

}  // namespace chartplan::cli
