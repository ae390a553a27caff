// The blocks of one arena, but for the large ones. Only one thread may use it, except to send a block back.
//
// A small block lies in a slab with others of its size, and each slab lists its own free blocks. So blocks that are
// taken together lie together, however the earlier ones were freed. A slab that falls empty becomes an extent again.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>

#include "core/base/arena/extents.h"
#include "core/base/arena/mapping.h"
#include "core/base/arena/segment.h"
#include "core/base/arena/size.h"

namespace chartplan::arena {

class Heap {
  static constexpr std::size_t largest_small_block = slab_bytes / 16;
  static constexpr std::size_t small_ranks = Size(largest_small_block).rank + 1;
  static_assert(Size(largest_small_block + 1).bytes % grain_bytes == 0);

 public:
  static constexpr std::size_t largest_block = segment_bytes / 4;

  SpareMappings spares;  // of large blocks

  static Heap& owner_of(void* block) { return *Segment::of(block).owner; }

  void* take(Size size) {
    if (size.rank >= small_ranks) return take_medium(size);
    Slab* const slab = open_[size.rank];
    return slab != nullptr && slab->free != nullptr ? slab->take() : open_slab_and_take(size);
  }

  void put_back(void* block, Size size) noexcept {
    if (size.rank >= small_ranks) return extents_.add(static_cast<std::byte*>(block), size.bytes);
    Slab& slab = Segment::slab_of(block);
    const bool was_full = slab.free == nullptr;
    slab.put_back(block);
    if (&slab != open_[size.rank] && (was_full || slab.live_blocks == 0)) refile(slab, size.rank);
  }

  // From any thread. The block is of use again after collect_sent_back().
  void send_back(void* block, Size size) noexcept;
  bool has_blocks_sent_back() const { return sent_back_.load(std::memory_order_relaxed) != nullptr; }
  void collect_sent_back() noexcept;

  void unmap_idle_segments() noexcept;

 private:
  void* open_slab_and_take(Size size);
  Slab& new_slab(std::size_t block_bytes);
  void refile(Slab& slab, std::size_t rank) noexcept;
  void retire(Slab& slab) noexcept;

  void* take_medium(Size size);
  void add_segment();

  // A slab that is in neither is full.
  std::array<Slab*, small_ranks> open_{};
  std::array<Slab*, small_ranks> partly_used_{};
  Extents extents_;
  alignas(64) std::atomic<FreeBlock*> sent_back_ = nullptr;  // apart, since other threads write it
};

}  // namespace chartplan::arena
