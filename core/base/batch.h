// Runs numbered tasks on threads of the library's own, so that none depends on the size of its caller's stack.
//
// Each task has a fresh Budget, and its failure stops no other. Tasks start in the order of their numbers, so one may
// wait for an earlier one, however few threads there are. No thread outlives the batch.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>

#include "core/base/budget.h"

namespace chartplan {

struct Batch {
  Limits limits;                               // of each task
  const Cancellation* cancellation = nullptr;  // once it is set, the tasks that are left fail without starting
  std::size_t threads = 0;                     // at most; 0 for every core that the process may use
};

// Where this is set, a batch that needs one thread takes the caller's, on a deep stack, and starts none.
inline constinit thread_local bool is_thread_on_offer = false;

struct FinishedTask {
  std::size_t number;
  std::exception_ptr failure;  // what it threw, or null
  std::size_t done;            // how many have finished, with this one
};

// Calls `task` with each number below `count`, and then `report` on the same thread, outside the task's Budget.
// `report` is never called twice at once, and must not throw. If not even one thread can be started, this throws
// `limit` and has run nothing.
void run_batch(const Batch& batch, std::size_t count, const std::function<void(std::size_t number)>& task,
               const std::function<void(const FinishedTask&)>& report);

}  // namespace chartplan
