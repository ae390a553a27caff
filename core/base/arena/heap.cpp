#include "core/base/arena/heap.h"

#include <utility>

namespace chartplan::arena {

void* Heap::open_slab_and_take(Size size) {
  Slab*& open = open_[size.rank];
  open = nullptr;
  if (partly_used_[size.rank] == nullptr && has_blocks_sent_back()) collect_sent_back();
  if (partly_used_[size.rank] != nullptr) {
    open = partly_used_[size.rank];
    open->leave_list();
  } else {
    open = &new_slab(size.bytes);
  }
  return open->take();
}

Slab& Heap::new_slab(std::size_t block_bytes) {
  std::byte* start = nullptr;
  while ((start = extents_.cut_slab()) == nullptr) add_segment();
  FreeBlock* first = nullptr;
  for (std::size_t number = slab_bytes / block_bytes; number-- > 0;)
    first = new (start + (number * block_bytes)) FreeBlock{first};
  Slab& slab = Segment::slab_of(start);
  slab.free = first;
  slab.live_blocks = 0;
  return slab;
}

// A slab has many blocks, so one that falls empty was partly used.
void Heap::refile(Slab& slab, std::size_t rank) noexcept {
  if (slab.live_blocks > 0) return slab.join(partly_used_[rank]);
  slab.leave_list();
  retire(slab);
}

void Heap::retire(Slab& slab) noexcept {
  Segment& segment = Segment::of(&slab);
  extents_.add(reinterpret_cast<std::byte*>(&segment) + ((&slab - segment.slabs.data()) * slab_bytes), slab_bytes);
}

void* Heap::take_medium(Size size) {
  if (has_blocks_sent_back()) collect_sent_back();
  std::byte* block = nullptr;
  while ((block = extents_.cut(size)) == nullptr) add_segment();
  return block;
}

void Heap::add_segment() { extents_.add_whole(*new (spares.make(segment_bytes, segment_bytes).start) Segment(*this)); }

void Heap::send_back(void* block, Size size) noexcept {
  auto* const sent = new (block) FreeBlock{sent_back_.load(std::memory_order_relaxed), size.bytes};
  while (!sent_back_.compare_exchange_weak(sent->next, sent, std::memory_order_release, std::memory_order_relaxed)) {
  }
}

void Heap::collect_sent_back() noexcept {
  for (FreeBlock* block = sent_back_.exchange(nullptr, std::memory_order_acquire); block != nullptr;) {
    FreeBlock* const sent = std::exchange(block, block->next);
    put_back(sent, Size(sent->bytes));
  }
}

void Heap::unmap_idle_segments() noexcept {
  for (Slab*& open : open_) {
    if (open != nullptr && open->live_blocks == 0) retire(*std::exchange(open, nullptr));
  }
  extents_.unmap_idle_segments();
}

}  // namespace chartplan::arena
