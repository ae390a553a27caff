// A heap takes its memory from the system in segments. Each is aligned to its size and begins with its own record, so a
// block's address tells its heap and its slab.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include "core/base/arena/mapping.h"

namespace chartplan::arena {

class Heap;

constexpr std::size_t segment_bytes = 4 * huge_page_bytes;
constexpr std::size_t slab_bytes = 8U << 10U;
constexpr std::size_t grain_bytes = 64;  // all that is not in a slab is made of whole grains

// A member of a list that it can leave without knowing which.
template <typename Self>
struct Listed {
  Self* next;
  Self** link;  // what points to it

  void join(Self*& list) noexcept {
    next = std::exchange(list, static_cast<Self*>(this));
    link = &list;
    if (next != nullptr) next->link = &next;
  }

  void leave_list() noexcept {
    *link = next;
    if (next != nullptr) next->link = link;
  }

 private:
  Listed() = default;
  friend Self;
};

struct FreeBlock {
  FreeBlock* next;
  std::size_t bytes = 0;  // unless it is in a slab's list
};

// The record of a slab, which is aligned to its size and holds small blocks of one size.
struct Slab : Listed<Slab> {
  FreeBlock* free;
  std::size_t live_blocks;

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
};

struct Segment {
  explicit Segment(Heap& heap) : owner(&heap) {}  // NOLINT(*-member-init): a slab's record is set when it is cut

  Heap* owner;
  // Apart from `owner`, which other threads read.
  alignas(grain_bytes) std::array<Slab, segment_bytes / slab_bytes> slabs;
  std::bitset<segment_bytes / grain_bytes> extent_edges;  // the first and the last grain of each extent

  static std::size_t offset_of(void* block) { return reinterpret_cast<std::uintptr_t>(block) & (segment_bytes - 1); }
  static Segment& of(void* block) {
    return *reinterpret_cast<Segment*>(static_cast<std::byte*>(block) - offset_of(block));
  }
  static Slab& slab_of(void* block) { return of(block).slabs[offset_of(block) / slab_bytes]; }
};

}  // namespace chartplan::arena
