#include "core/base/arena.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#include "core/base/budget.h"

namespace chartplan::arena {
namespace {

#ifdef CHARTPLAN_ADDRESS_SANITIZED
constexpr bool is_left_to_malloc = true;  // so that the sanitizer sees each block
#else
constexpr bool is_left_to_malloc = false;
#endif

constexpr std::size_t huge_page_bytes = 2U << 20U;
constexpr std::size_t segment_bytes = 4 * huge_page_bytes;
constexpr std::size_t largest_small_block = segment_bytes / 4;
constexpr std::size_t largest_spare_mapping = 16U << 20U;
constexpr std::size_t idle_segments_kept = 4;

constexpr std::size_t rounded_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) & ~(unit - 1); }

// Small blocks come in sizes that are 16 bytes apart, and from 256 on an eighth apart.
struct Size {
  constexpr explicit Size(std::size_t wanted) {
    const std::size_t last = wanted == 0 ? 0 : wanted - 1;
    const std::size_t shift = std::bit_width(last | 0xFFU) - 4;
    bytes = ((last >> shift) + 1) << shift;
    rank = (last >> shift) + ((shift - 4) * 8);
  }

  std::size_t bytes = 0;
  std::size_t rank = 0;
};

// A large block ends with a whole huge page only if that wastes little.
constexpr std::size_t mapped_for(std::size_t bytes) {
  const std::size_t whole = rounded_up(bytes, huge_page_bytes);
  return whole - bytes <= bytes / 8 ? whole : rounded_up(bytes, huge_page_bytes / 16);
}

constinit std::atomic<std::size_t> all_mapped = 0;

struct Mapping {
  std::byte* start = nullptr;
  std::size_t bytes = 0;

  static Mapping make(std::size_t bytes, std::size_t aligned_to) {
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

  void undo() const noexcept {
    if (start == nullptr) return;
    munmap(start, bytes);
    all_mapped -= bytes;
    note_mapped(-static_cast<std::int64_t>(bytes));
  }
};

class Arena;

// It stands at the start of its mapping, which is aligned to its size, so a block's address tells its segment.
struct Segment {
  Arena* owner;
  Segment* next;
  alignas(64) std::size_t live_blocks = 0;  // apart from `owner`, which other threads read

  static Segment& of(void* block) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) & (segment_bytes - 1);
    return *reinterpret_cast<Segment*>(static_cast<std::byte*>(block) - offset);
  }
};

struct FreeBlock {
  FreeBlock* next;
  std::size_t rank;
};

// Only its tenant may call it, but for take_lease() and send_back().
class Arena {
 public:
  Arena* next = nullptr;

  bool take_lease() { return !is_leased_.exchange(true, std::memory_order_acquire); }

  void end_lease() noexcept {
    collect_sent_back();
    unmap_idle_segments();
    for (Mapping& spare : spares_) std::exchange(spare, {}).undo();
    is_leased_.store(false, std::memory_order_release);
  }

  void* take(Size size) {
    void* block = free_[size.rank];
    if (block != nullptr) {
      free_[size.rank] = free_[size.rank]->next;
    } else if (size.bytes <= static_cast<std::size_t>(end_ - unused_)) {
      block = std::exchange(unused_, unused_ + size.bytes);
    } else {
      return grow_and_take(size);
    }
    ++Segment::of(block).live_blocks;
    return block;
  }

  void put_back(void* block, std::size_t rank) noexcept {
    free_[rank] = new (block) FreeBlock{free_[rank], rank};
    --Segment::of(block).live_blocks;
  }

  void send_back(void* block, std::size_t rank) noexcept {
    auto* const sent = new (block) FreeBlock{sent_back_.load(std::memory_order_relaxed), rank};
    while (!sent_back_.compare_exchange_weak(sent->next, sent, std::memory_order_release, std::memory_order_relaxed)) {
    }
  }

  bool has_blocks_sent_back() const { return sent_back_.load(std::memory_order_relaxed) != nullptr; }

  // A loop that works on a large string frees one mapping for each that it makes.
  void* take_large(std::size_t bytes) {
    auto* const spare = std::ranges::find(spares_, bytes, &Mapping::bytes);
    return spare != spares_.end() ? std::exchange(*spare, {}).start : Mapping::make(bytes, huge_page_bytes).start;
  }

  void keep_spare(Mapping mapping) noexcept { std::exchange(spares_[1], std::exchange(spares_[0], mapping)).undo(); }

 private:
  [[gnu::noinline]] void* grow_and_take(Size size) {
    collect_sent_back();
    if (free_[size.rank] == nullptr) {
      std::byte* const start = Mapping::make(segment_bytes, segment_bytes).start;
      segments_ = new (start) Segment{.owner = this, .next = segments_};
      unused_ = start + sizeof(Segment);
      end_ = start + segment_bytes;
    }
    return take(size);
  }

  void collect_sent_back() noexcept {
    for (FreeBlock* block = sent_back_.exchange(nullptr, std::memory_order_acquire); block != nullptr;) {
      FreeBlock* const sent = std::exchange(block, block->next);
      put_back(sent, sent->rank);
    }
  }

  // Sifting millions of free blocks would take longer than the call did, so all are forgotten. Those in a segment that
  // stays come back when it is idle too.
  void unmap_idle_segments() noexcept {
    std::size_t idle = 0;
    for (const Segment* it = segments_; it != nullptr; it = it->next) idle += it->live_blocks == 0 ? 1 : 0;
    if (idle <= idle_segments_kept) return;
    free_.fill(nullptr);
    if (segments_->live_blocks == 0) unused_ = end_ = nullptr;
    for (Segment** link = &segments_; *link != nullptr;) {
      if ((*link)->live_blocks > 0) {
        link = &(*link)->next;
      } else {
        Mapping{reinterpret_cast<std::byte*>(std::exchange(*link, (*link)->next)), segment_bytes}.undo();
      }
    }
  }

  std::array<FreeBlock*, Size(largest_small_block).rank + 1> free_{};
  std::byte* unused_ = nullptr;  // the rest of the newest segment
  std::byte* end_ = nullptr;
  Segment* segments_ = nullptr;  // the newest first
  std::array<Mapping, 2> spares_{};
  std::atomic<bool> is_leased_ = false;
  std::atomic<FreeBlock*> sent_back_ = nullptr;  // by other threads
};

// One thread after another gets the first. None is ever freed.
constinit Arena first_arena;
constinit std::atomic<Arena*> later_arenas = nullptr;
constinit thread_local Arena* leased = nullptr;

Arena* vacant_arena() {
  if (first_arena.take_lease()) return &first_arena;
  for (Arena* arena = later_arenas; arena != nullptr; arena = arena->next) {
    if (arena->take_lease()) return arena;
  }
  void* const memory = std::malloc(sizeof(Arena));  // NOLINT(*-no-malloc): `new` may come here
  if (memory == nullptr) throw std::bad_alloc();
  auto* const arena = new (memory) Arena;
  arena->take_lease();
  arena->next = later_arenas;
  while (!later_arenas.compare_exchange_weak(arena->next, arena)) {
  }
  return arena;
}

// A thread that has a value under this key ends its lease when it ends.
pthread_key_t at_thread_end() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    if (pthread_key_create(&made, [](void* /*arena*/) { end_lease(); }) != 0) throw std::bad_alloc();
    return made;
  }();
  return key;
}

[[gnu::noinline]] Arena& lease() {
  const pthread_key_t key = at_thread_end();
  leased = vacant_arena();
  pthread_setspecific(key, leased);
  return *leased;
}

Arena& own_arena() { return leased != nullptr ? *leased : lease(); }

[[gnu::noinline]] void* allocate_large(std::size_t bytes) {
  check_room_for(bytes);
  bytes = mapped_for(bytes);
  void* const block = own_arena().take_large(bytes);
  note_allocated(bytes);
  return block;
}

[[gnu::noinline]] void deallocate_large(void* block, std::size_t bytes) noexcept {
  const Mapping mapping{static_cast<std::byte*>(block), mapped_for(bytes)};
  note_freed(mapping.bytes);
  if (leased != nullptr && mapping.bytes <= largest_spare_mapping) {
    leased->keep_spare(mapping);
  } else {
    mapping.undo();
  }
}

}  // namespace

void* allocate(std::size_t bytes) {
  if constexpr (is_left_to_malloc) {
    if (bytes > largest_small_block) check_room_for(bytes);
    note_allocated(bytes);
    return ::operator new(bytes);
  }
  if (bytes > largest_small_block) return allocate_large(bytes);
  const Size size(bytes);
  note_allocated(size.bytes);
  return own_arena().take(size);
}

void deallocate(void* block, std::size_t bytes) noexcept {
  if constexpr (is_left_to_malloc) {
    note_freed(bytes);
    return ::operator delete(block);
  }
  if (bytes > largest_small_block) return deallocate_large(block, bytes);
  const Size size(bytes);
  note_freed(size.bytes);
  Arena* const owner = Segment::of(block).owner;
  if (owner == leased) {
    owner->put_back(block, size.rank);
  } else {
    owner->send_back(block, size.rank);
  }
}

void end_lease() noexcept {
  if (leased == nullptr) return;
  pthread_setspecific(at_thread_end(), nullptr);
  std::exchange(leased, nullptr)->end_lease();
  const auto tidy = [](Arena& arena) {
    if (arena.has_blocks_sent_back() && arena.take_lease()) arena.end_lease();
  };
  tidy(first_arena);
  for (Arena* arena = later_arenas; arena != nullptr; arena = arena->next) tidy(*arena);
}

std::size_t mapped_bytes() { return all_mapped; }

}  // namespace chartplan::arena
