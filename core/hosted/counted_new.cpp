// Makes `memory_bytes` count each `new` of the library inside a host. cmake/Hosted.cmake sends those calls here. The
// blocks still come from the host's allocator, so one that passes to or from another library is at worst miscounted.
#include <cstddef>
#include <new>

#include "core/base/budget.h"

// The linker knows the operators by their mangled names.
void* host_new(std::size_t bytes) asm("__real__Znwm");
void* host_new(std::size_t bytes, const std::nothrow_t& tag) noexcept asm("__real__ZnwmRKSt9nothrow_t");
void host_delete(void* object, std::size_t bytes) noexcept asm("__real__ZdlPvm");

void* counted_new(std::size_t bytes) asm("__wrap__Znwm");
void* counted_new(std::size_t bytes, const std::nothrow_t& tag) noexcept asm("__wrap__ZnwmRKSt9nothrow_t");
void counted_delete(void* object, std::size_t bytes) noexcept asm("__wrap__ZdlPvm");

namespace {

constexpr std::size_t overhead_bytes = 16;  // of a block, in a usual allocator
constexpr std::size_t largest_unchecked_block = 2U << 20U;

void* counted(void* object, std::size_t bytes) noexcept {
  if (object != nullptr) chartplan::note_allocated(bytes + overhead_bytes);
  return object;
}

}  // namespace

void* counted_new(std::size_t bytes) {
  if (bytes > largest_unchecked_block) chartplan::check_room_for(bytes);
  return counted(host_new(bytes), bytes);
}

void* counted_new(std::size_t bytes, const std::nothrow_t& tag) noexcept {
  return counted(host_new(bytes, tag), bytes);
}

void counted_delete(void* object, std::size_t bytes) noexcept {
  if (object != nullptr) chartplan::note_freed(bytes + overhead_bytes);
  host_delete(object, bytes);
}
