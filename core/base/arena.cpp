#include "core/base/arena.h"

#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <new>
#include <utility>

#include "core/base/arena/heap.h"
#include "core/base/arena/mapping.h"
#include "core/base/budget.h"

namespace chartplan::arena {
namespace {

#ifdef CHARTPLAN_ADDRESS_SANITIZED
constexpr bool is_left_to_malloc = true;  // so that the sanitizer sees each block
#else
constexpr bool is_left_to_malloc = false;
#endif

// A large block ends with a whole huge page only if that wastes little.
constexpr std::size_t mapped_for(std::size_t bytes) {
  const std::size_t whole = rounded_up(bytes, huge_page_bytes);
  return whole - bytes <= bytes / 8 ? whole : rounded_up(bytes, huge_page_bytes / 16);
}

// Only its tenant may call it, but for take_lease().
class Arena {
 public:
  Heap heap;
  Arena* next = nullptr;

  bool take_lease() { return !is_leased_.exchange(true, std::memory_order_acquire); }

  void end_lease() noexcept {
    heap.collect_sent_back();
    heap.unmap_idle_segments();
    heap.spares.undo_all();
    is_leased_.store(false, std::memory_order_release);
  }

 private:
  std::atomic<bool> is_leased_ = false;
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
  void* const memory = std::aligned_alloc(alignof(Arena), sizeof(Arena));  // NOLINT(*-no-malloc): `new` may come here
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
  void* const block = own_arena().heap.spares.make(bytes, huge_page_bytes).start;
  note_allocated(bytes);
  return block;
}

[[gnu::noinline]] void deallocate_large(void* block, std::size_t bytes) noexcept {
  const Mapping mapping{static_cast<std::byte*>(block), mapped_for(bytes)};
  note_freed(mapping.bytes);
  if (leased != nullptr) {
    leased->heap.spares.keep(mapping);
  } else {
    mapping.undo();
  }
}

}  // namespace

void* allocate(std::size_t bytes) {
  if constexpr (is_left_to_malloc) {
    if (bytes > Heap::largest_block) check_room_for(bytes);
    void* const block = std::malloc(bytes);  // NOLINT(*-no-malloc): `new` would count it again
    if (block == nullptr) throw std::bad_alloc();
    note_allocated(bytes);
    return block;
  }
  if (bytes > Heap::largest_block) return allocate_large(bytes);
  const Size size(bytes);
  note_allocated(size.bytes);
  return own_arena().heap.take(size);
}

void deallocate(void* block, std::size_t bytes) noexcept {
  if constexpr (is_left_to_malloc) {
    note_freed(bytes);
    return std::free(block);  // NOLINT(*-no-malloc)
  }
  if (bytes > Heap::largest_block) return deallocate_large(block, bytes);
  const Size size(bytes);
  note_freed(size.bytes);
  Heap& owner = Heap::owner_of(block);
  if (leased != nullptr && &owner == &leased->heap) {
    owner.put_back(block, size);
  } else {
    owner.send_back(block, size);
  }
}

void end_lease() noexcept {
  if (leased == nullptr) return;
  pthread_setspecific(at_thread_end(), nullptr);
  std::exchange(leased, nullptr)->end_lease();
  const auto tidy = [](Arena& arena) {
    if (arena.heap.has_blocks_sent_back() && arena.take_lease()) arena.end_lease();
  };
  tidy(first_arena);
  for (Arena* arena = later_arenas; arena != nullptr; arena = arena->next) tidy(*arena);
}

}  // namespace chartplan::arena
