// Where values live. A plan makes and drops a million small blocks, and most of a short process's time in the kernel
// goes to touching new pages. So each thread that works leases an arena, which takes no lock and asks for huge pages.
//
// An arena outlives its lease, and the next call finds its pages warm. A block may be freed on any thread. What a large
// call leaves unused goes back to the system. Every block counts against the limit `memory_bytes`.
#pragma once

#include <cstddef>
#include <vector>

namespace chartplan::arena {

constexpr std::size_t alignment = 16;

// Throws `limit` rather than take a large block beyond the limit. After a small one, the next step throws.
void* allocate(std::size_t bytes);
void deallocate(void* block, std::size_t bytes) noexcept;

// Lets another thread use this one's arena, as the thread's end does. Its next block leases one again.
void end_lease() noexcept;

// What all arenas hold of the system's memory.
std::size_t mapped_bytes();

template <typename T>
struct Allocator {
  using value_type = T;

  Allocator() = default;
  template <typename Other>
  explicit Allocator(const Allocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(arena::allocate(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) noexcept {
    arena::deallocate(static_cast<void*>(block), count * sizeof(T));
  }
  bool operator==(const Allocator&) const = default;
};

template <typename T>
using Vector = std::vector<T, Allocator<T>>;

}  // namespace chartplan::arena
