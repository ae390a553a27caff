// For a mutex that another thread may hold for as long as a server or a login takes.
#pragma once

#include <chrono>
#include <mutex>

#include "core/base/budget.h"

namespace chartplan::remote {

inline std::unique_lock<std::timed_mutex> lock_unless_cancelled(std::timed_mutex& mutex) {
  std::unique_lock lock(mutex, std::defer_lock);
  while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) check_cancelled();
  return lock;
}

}  // namespace chartplan::remote
