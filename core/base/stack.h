// A stack deep enough for the limit `nesting`, whatever stack the host's own thread has.
//
// It is only reserved: a page costs memory once it is used. The default limit comes to about 64 MB. The last two that
// were given up wait for the next call, with their top pages warm.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace chartplan {

class Stack {
 public:
  // Throws `limit` if the system has no room for it.
  explicit Stack(std::size_t nesting);
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack();

  std::span<std::byte> bytes() const;

  // Does the work, which must not throw, on this stack and on the caller's thread.
  void run(const std::function<void()>& work) const;

  struct Mapping;

 private:
  Mapping* mapping_;
};

[[noreturn]] void refuse_thread(int error_number);

}  // namespace chartplan
