// A thread on a Stack.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>

#include "core/base/stack.h"

namespace chartplan {

class Worker {
 public:
  // Starts the work, which must not throw. Throws `limit` if the system has no room for the thread.
  Worker(std::size_t nesting, std::function<void()> work);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  // Linux often queues a new thread behind the one that started it, for milliseconds, while another core is idle.
  void move_to_another_core() const;

  // Waits for the work to end.
  ~Worker();

 private:
  Stack stack_;
  std::function<void()> work_;
  pthread_t thread_{};
};

}  // namespace chartplan
