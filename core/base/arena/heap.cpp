#include "core/base/arena/heap.h"

#include <utility>

#include "core/base/arena.h"

namespace chartplan::arena {
namespace {

constexpr std::size_t idle_segments_kept = 4;
constexpr std::size_t slabs_cut_together = 8;  // since aligning the first leaves a gap

}  // namespace

void Heap::Slab::divide(std::size_t block_bytes) {
  Segment& segment = Segment::of(this);
  std::byte* const start = reinterpret_cast<std::byte*>(&segment) + ((this - segment.slabs.data()) * slab_bytes);
  FreeBlock* first = nullptr;
  for (std::size_t number = slab_bytes / block_bytes; number-- > 0;)
    first = new (start + (number * block_bytes)) FreeBlock{first};
  free = first;
  live_blocks = 0;
}

void Heap::Slab::join(Slab*& list) noexcept {
  next = std::exchange(list, this);
  link = &list;
  if (next != nullptr) next->link = &next;
}

void Heap::Slab::leave_list() noexcept {
  *link = next;
  if (next != nullptr) next->link = link;
}

void* Heap::open_slab_and_take(Size size) {
  Slab*& open = open_[size.rank];
  open = nullptr;
  if (partly_used_[size.rank] == nullptr && empty_ == nullptr) collect_sent_back();
  if (partly_used_[size.rank] != nullptr) {
    open = partly_used_[size.rank];
    open->leave_list();
  } else {
    open = &take_empty_slab();
    open->divide(size.bytes);
  }
  return open->take();
}

Heap::Slab& Heap::take_empty_slab() {
  if (empty_ == nullptr) {
    const std::span<std::byte> room = room_for_slabs();
    const std::size_t gap = -reinterpret_cast<std::uintptr_t>(room.data()) % slab_bytes;
    for (std::size_t number = (room.size() - gap) / slab_bytes; number-- > 0;)
      Slab::of(&room[gap + (number * slab_bytes)]).join(empty_);
  }
  Slab& slab = *empty_;
  slab.leave_list();
  ++Segment::of(&slab).live_parts;
  return slab;
}

// A text or a list that grows leaves a free block of each size behind, and few of those are asked for again.
std::span<std::byte> Heap::room_for_slabs() {
  constexpr std::size_t least_bytes = slabs_cut_together * slab_bytes;
  for (FreeBlock*& list : std::span(free_medium_).subspan(Size(least_bytes).rank)) {
    if (list == nullptr) continue;
    FreeBlock* const block = std::exchange(list, list->next);
    return {reinterpret_cast<std::byte*>(block), block->bytes};
  }
  return {cut(least_bytes, slab_bytes), least_bytes};
}

// A slab has many blocks, so one that falls empty was partly used.
void Heap::refile(Slab& slab, std::size_t rank) noexcept {
  if (slab.live_blocks > 0) return slab.join(partly_used_[rank]);
  slab.leave_list();
  retire(slab);
}

void Heap::retire(Slab& slab) noexcept {
  slab.join(empty_);
  --Segment::of(&slab).live_parts;
}

void* Heap::take_medium(Size size) {
  FreeBlock*& free = free_medium_[size.rank];
  if (free == nullptr && has_blocks_sent_back()) collect_sent_back();
  void* const block =
      free != nullptr ? static_cast<void*>(std::exchange(free, free->next)) : cut(size.bytes, alignment);
  ++Segment::of(block).live_parts;
  return block;
}

void Heap::put_back_medium(void* block, Size size) noexcept {
  free_medium_[size.rank] = new (block) FreeBlock{free_medium_[size.rank], size.bytes};
  --Segment::of(block).live_parts;
}

std::byte* Heap::cut(std::size_t bytes, std::size_t aligned_to) {
  if (rounded_up(cut_up_to_, aligned_to) + bytes > segment_bytes) {
    auto* const segment = new (spares.make(segment_bytes, segment_bytes).start) Segment;
    segment->owner = this;
    segment->next = std::exchange(segments_, segment);
    segment->live_parts = 0;
    cut_up_to_ = sizeof(Segment);
  }
  const std::size_t offset = rounded_up(cut_up_to_, aligned_to);
  cut_up_to_ = offset + bytes;
  return reinterpret_cast<std::byte*>(segments_) + offset;
}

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
  const auto is_idle = [](void* part) { return Segment::of(part).live_parts == 0; };
  std::size_t idle = 0;
  for (Segment* segment = segments_; segment != nullptr; segment = segment->next) idle += is_idle(segment) ? 1 : 0;
  if (idle <= idle_segments_kept) return;

  for (Slab* slab = empty_; slab != nullptr; slab = slab->next) {
    if (is_idle(slab)) slab->leave_list();
  }
  for (FreeBlock*& list : free_medium_) {
    for (FreeBlock* block = std::exchange(list, nullptr); block != nullptr;) {
      FreeBlock* const sifted = std::exchange(block, block->next);
      if (!is_idle(sifted)) sifted->next = std::exchange(list, sifted);
    }
  }
  if (is_idle(segments_)) cut_up_to_ = segment_bytes;
  for (Segment** link = &segments_; *link != nullptr;) {
    if (is_idle(*link)) {
      Mapping{reinterpret_cast<std::byte*>(std::exchange(*link, (*link)->next)), segment_bytes}.undo();
    } else {
      link = &(*link)->next;
    }
  }
}

}  // namespace chartplan::arena
