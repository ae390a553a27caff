#include "core/base/arena/mapping.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <new>
#include <utility>

#include "core/base/arena.h"
#include "core/base/budget.h"

namespace chartplan::arena {
namespace {

constexpr std::size_t largest_spare = 16U << 20U;

constinit std::atomic<std::size_t> all_mapped = 0;

void count(std::int64_t bytes) noexcept {
  all_mapped += static_cast<std::size_t>(bytes);
  note_mapped(bytes);
}

// One huge page at a time: a call cannot span pages that were moved in from different places.
bool move_first_page(Mapping& from, std::byte* to) noexcept {
  if (mremap(from.start, huge_page_bytes, huge_page_bytes, MREMAP_MAYMOVE | MREMAP_FIXED, to) == MAP_FAILED)
    return false;
  from = {from.start + huge_page_bytes, from.bytes - huge_page_bytes};
  count(-std::int64_t{huge_page_bytes});
  return true;
}

}  // namespace

Mapping Mapping::make(std::size_t bytes, std::size_t aligned_to) {
  void* const mapped = mmap(nullptr, bytes + aligned_to, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) & (aligned_to - 1);
  std::byte* const start = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(start + bytes, aligned_to - before);
  madvise(start, bytes, MADV_HUGEPAGE);  // a hint, and one that is refused costs only time
  count(static_cast<std::int64_t>(bytes));
  return {start, bytes};
}

void Mapping::undo() const noexcept {
  if (bytes == 0) return;
  munmap(start, bytes);
  count(-static_cast<std::int64_t>(bytes));
}

Mapping SpareMappings::make(std::size_t bytes, std::size_t aligned_to) {
  for (Mapping& spare : spares_) {
    if (spare.bytes == bytes && reinterpret_cast<std::uintptr_t>(spare.start) % aligned_to == 0)
      return std::exchange(spare, {});
  }
  const Mapping mapping = Mapping::make(bytes, aligned_to);
  std::size_t filled = 0;
  for (Mapping& spare : spares_) {
    for (; spare.bytes >= huge_page_bytes && bytes - filled >= huge_page_bytes; filled += huge_page_bytes) {
      if (move_first_page(spare, mapping.start + filled)) continue;
      // The page that it was to replace may be gone, and another thread's by now.
      Mapping{mapping.start, filled}.undo();
      Mapping{mapping.start + filled + huge_page_bytes, bytes - filled - huge_page_bytes}.undo();
      count(-std::int64_t{huge_page_bytes});
      undo_all();
      return Mapping::make(bytes, aligned_to);
    }
  }
  return mapping;
}

void SpareMappings::keep(Mapping mapping) noexcept {
  if (mapping.bytes > largest_spare) return mapping.undo();
  std::exchange(*std::ranges::min_element(spares_, {}, &Mapping::bytes), mapping).undo();
}

void SpareMappings::undo_all() noexcept {
  for (Mapping& spare : spares_) std::exchange(spare, {}).undo();
}

std::size_t mapped_bytes() { return all_mapped; }

}  // namespace chartplan::arena
