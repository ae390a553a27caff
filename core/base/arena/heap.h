// The blocks of one arena, but for the large ones. Only one thread may use it, except to send a block back.
//
// A small block lies in a slab with others of its size, and each slab lists its own free blocks. So blocks that are
// taken together lie together, however the earlier ones were freed, and a slab that falls empty serves any size.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

#include "core/base/arena/mapping.h"

namespace chartplan::arena {

// Blocks come in sizes that are 16 bytes apart, and from 256 on an eighth apart.
struct Size {
  constexpr explicit Size(std::size_t wanted) {
    const std::size_t last = wanted == 0 ? 0 : wanted - 1;
    if (last < 256) [[likely]] {
      bytes = (last | 15U) + 1;
      rank = last / 16;
      return;
    }
    const std::size_t shift = std::bit_width(last) - 4;
    bytes = ((last >> shift) + 1) << shift;
    rank = (last >> shift) + ((shift - 4) * 8);
  }

  std::size_t bytes = 0;
  std::size_t rank = 0;
};

class Heap {
  static constexpr std::size_t segment_bytes = 4 * huge_page_bytes;
  static constexpr std::size_t slab_bytes = 8U << 10U;
  static constexpr std::size_t small_ranks = Size(slab_bytes / 16).rank + 1;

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
    if (size.rank >= small_ranks) return put_back_medium(block, size);
    Slab& slab = Slab::of(block);
    const bool was_full = slab.free == nullptr;
    slab.put_back(block);
    if (&slab != open_[size.rank] && (was_full || slab.live_blocks == 0)) refile(slab, size.rank);
  }

  // From any thread. The block is of use again after collect_sent_back().
  void send_back(void* block, Size size) noexcept;
  bool has_blocks_sent_back() const { return sent_back_.load(std::memory_order_relaxed) != nullptr; }
  void collect_sent_back() noexcept;

  // It keeps them if they are few, so that the next call finds them warm.
  void unmap_idle_segments() noexcept;

 private:
  struct FreeBlock {
    FreeBlock* next;
    std::size_t bytes = 0;  // unless it is in a slab's list
  };

  // It is open, or full and in no list, or else in the list of the partly used or of the empty.
  struct Slab {
    FreeBlock* free;
    std::size_t live_blocks;
    Slab* next;
    Slab** link;  // what points to it in its list

    static Slab& of(void* block) { return Segment::of(block).slabs[Segment::offset_of(block) / slab_bytes]; }

    void* take() {
      FreeBlock* const block = free;
      free = block->next;
      ++live_blocks;
      return block;
    }

    void put_back(void* block) noexcept {
      free = new (block) FreeBlock{free};
      --live_blocks;
    }

    void divide(std::size_t block_bytes);
    void join(Slab*& list) noexcept;
    void leave_list() noexcept;
  };

  // It stands at the start of its mapping, which is aligned to its size, so a block's address tells its segment.
  struct Segment {
    Heap* owner;
    Segment* next;
    alignas(64) std::size_t live_parts;  // slabs and medium blocks. Apart from `owner`, which other threads read.
    std::array<Slab, segment_bytes / slab_bytes> slabs;

    static std::size_t offset_of(void* block) { return reinterpret_cast<std::uintptr_t>(block) & (segment_bytes - 1); }
    static Segment& of(void* block) {
      return *reinterpret_cast<Segment*>(static_cast<std::byte*>(block) - offset_of(block));
    }
  };

  void* open_slab_and_take(Size size);
  Slab& take_empty_slab();
  std::span<std::byte> room_for_slabs();
  void refile(Slab& slab, std::size_t rank) noexcept;
  void retire(Slab& slab) noexcept;

  void* take_medium(Size size);
  void put_back_medium(void* block, Size size) noexcept;

  std::byte* cut(std::size_t bytes, std::size_t aligned_to);

  std::array<Slab*, small_ranks> open_{};
  std::array<Slab*, small_ranks> partly_used_{};
  Slab* empty_ = nullptr;
  std::array<FreeBlock*, Size(largest_block).rank + 1> free_medium_{};
  Segment* segments_ = nullptr;            // the newest first
  std::size_t cut_up_to_ = segment_bytes;  // in the newest
  std::atomic<FreeBlock*> sent_back_ = nullptr;
};

}  // namespace chartplan::arena
