// Reference counting inside the object, which keeps a Value at two words. Counts are atomic, so values that nobody
// writes to can be shared between threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/base/arena.h"

namespace chartplan {

class Shared {
 public:
  Shared() = default;
  Shared(const Shared& /*other*/) {}  // a copy starts with no owners
  Shared& operator=(const Shared&) = delete;
  virtual ~Shared() = default;

  static void* operator new(std::size_t bytes) { return arena::allocate(bytes); }
  static void operator delete(void* object, std::size_t bytes) noexcept { arena::deallocate(object, bytes); }

  void retain() const noexcept { owners_.fetch_add(1, std::memory_order_relaxed); }
  void release() const noexcept {
    // Nobody can race with the only owner, and most objects never have a second.
    if (owners_.load(std::memory_order_acquire) == 1 || owners_.fetch_sub(1, std::memory_order_acq_rel) == 1) destroy();
  }

 protected:
  // Uses a bounded amount of stack, however long the chain of objects that die with this one.
  virtual void destroy() const noexcept;

 private:
  friend class Value;

  void retain_first() const noexcept { owners_.store(1, std::memory_order_relaxed); }

  mutable std::atomic<std::uint32_t> owners_{0};
};

template <typename T>
class Ref {
 public:
  Ref() = default;
  Ref(T* object) noexcept : object_(object) {
    if (object_ != nullptr) object_->retain();
  }
  Ref(const Ref& other) noexcept : Ref(other.object_) {}
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  template <typename Derived>
  Ref(const Ref<Derived>& other) noexcept : Ref(other.get()) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_ != nullptr) object_->release();
  }

  T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }
  bool operator==(const Ref&) const = default;

 private:
  T* object_ = nullptr;
};

template <typename T, typename... Arguments>
Ref<T> make(Arguments&&... arguments) {
  return Ref<T>(new T(std::forward<Arguments>(arguments)...));
}

}  // namespace chartplan
