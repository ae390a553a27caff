// Makes the arena serve every `new` of a program, and so makes `memory_bytes` count it. Only the command links this:
// the library leaves its host's allocator alone.
#include <cstddef>
#include <cstring>
#include <limits>
#include <new>

#include "core/base/arena.h"

namespace {

namespace arena = chartplan::arena;

// `delete` is not always told the size, so that stands before the block.
constexpr std::size_t header_bytes = arena::alignment;

}  // namespace

void* operator new(std::size_t bytes) {
  if (bytes > std::numeric_limits<std::ptrdiff_t>::max()) throw std::bad_alloc();
  bytes += header_bytes;
  auto* const block = static_cast<std::byte*>(arena::allocate(bytes));
  std::memcpy(block, &bytes, sizeof bytes);
  return block + header_bytes;
}

void operator delete(void* object) noexcept {
  if (object == nullptr) return;
  std::byte* const block = static_cast<std::byte*>(object) - header_bytes;
  std::size_t bytes = 0;
  std::memcpy(&bytes, block, sizeof bytes);
  arena::deallocate(block, bytes);
}

void operator delete(void* object, std::size_t /*bytes*/) noexcept { ::operator delete(object); }
