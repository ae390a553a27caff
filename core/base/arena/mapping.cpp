#include "core/base/arena/mapping.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <new>

#include "core/base/arena.h"
#include "core/base/budget.h"

namespace chartplan::arena {
namespace {

constinit std::atomic<std::size_t> all_mapped = 0;

}  // namespace

Mapping Mapping::make(std::size_t bytes, std::size_t aligned_to) {
  void* const mapped = mmap(nullptr, bytes + aligned_to, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) & (aligned_to - 1);
  std::byte* const start = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(start + bytes, aligned_to - before);
  madvise(start, bytes, MADV_HUGEPAGE);  // a hint, and one that is refused costs only time
  all_mapped += bytes;
  note_mapped(static_cast<std::int64_t>(bytes));
  return {start, bytes};
}

void Mapping::undo() const noexcept {
  if (start == nullptr) return;
  munmap(start, bytes);
  all_mapped -= bytes;
  note_mapped(-static_cast<std::int64_t>(bytes));
}

std::size_t mapped_bytes() { return all_mapped; }

}  // namespace chartplan::arena
