#include "core/base/stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <new>
#include <system_error>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan {

// It stands at the top of what it describes.
struct alignas(64) Stack::Mapping {
  std::byte* start;
  std::size_t size;
};

namespace {

#if defined(__OPTIMIZE__) && !defined(CHARTPLAN_SANITIZED)
constexpr std::size_t stack_bytes_per_level = 5'000;
#else
constexpr std::size_t stack_bytes_per_level = 20'000;
#endif
constexpr std::size_t stack_bytes_for_libraries = 4U << 20U;  // and for the host's callbacks
constexpr std::size_t guard_bytes = 64U << 10U;               // a multiple of any page
constexpr std::size_t warm_stack_bytes = 4 * guard_bytes;

// One for a call and one for its assistant. They take no lock, since a host may fork at any time.
constinit std::array<std::atomic<Stack::Mapping*>, 2> spare_stacks{};

void unmap_stack(const Stack::Mapping* mapping) noexcept {
  if (mapping != nullptr) munmap(mapping->start, mapping->size);
}

// The newest goes first, and the oldest back to the system.
void keep_stack(Stack::Mapping* mapping) noexcept {
  for (std::atomic<Stack::Mapping*>& spare : spare_stacks) {
    if (mapping != nullptr) mapping = spare.exchange(mapping);
  }
  unmap_stack(mapping);
}

Stack::Mapping* map_stack(std::size_t size) {
  void* const mapped = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  auto* const start = static_cast<std::byte*>(mapped);
  if (mprotect(start + guard_bytes, size - guard_bytes, PROT_READ | PROT_WRITE) == 0)
    return new (start + size - sizeof(Stack::Mapping)) Stack::Mapping{start, size};
  munmap(mapped, size);
  return nullptr;
}

Stack::Mapping* take_stack(std::size_t size) {
  for (std::atomic<Stack::Mapping*>& spare : spare_stacks) {
    Stack::Mapping* const mapping = spare.exchange(nullptr);
    if (mapping != nullptr && mapping->size == size) return mapping;
    keep_stack(spare.exchange(mapping));
  }
  Stack::Mapping* mapping = map_stack(size);
  if (mapping != nullptr) return mapping;
  for (std::atomic<Stack::Mapping*>& spare : spare_stacks) unmap_stack(spare.exchange(nullptr));  // to make room
  mapping = map_stack(size);
  if (mapping == nullptr) refuse_thread(ENOMEM);
  return mapping;
}

}  // namespace

Stack::Stack(std::size_t nesting)
    : mapping_(take_stack((stack_bytes_for_libraries + (nesting * stack_bytes_per_level)) & ~(guard_bytes - 1))) {}

Stack::~Stack() {
  madvise(mapping_->start, mapping_->size - warm_stack_bytes, MADV_DONTNEED);
  keep_stack(mapping_);
}

std::span<std::byte> Stack::bytes() const {
  return {mapping_->start + guard_bytes, mapping_->size - guard_bytes - sizeof(Mapping)};
}

void Stack::run(const std::function<void()>& work) const {
  constinit thread_local const std::function<void()>* waiting = nullptr;  // makecontext() passes no pointer
  waiting = &work;
  ucontext_t caller{};
  ucontext_t deep{};
  getcontext(&deep);
  deep.uc_stack = {.ss_sp = bytes().data(), .ss_size = bytes().size()};
  deep.uc_link = &caller;
  makecontext(&deep, [] { (*waiting)(); }, 0);
  swapcontext(&caller, &deep);
}

void refuse_thread(int error_number) {
  throw Error(ErrorCode::limit, concat("cannot start a thread: ", std::generic_category().message(error_number)));
}

}  // namespace chartplan
