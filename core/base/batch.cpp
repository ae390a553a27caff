#include "core/base/batch.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "core/base/arena.h"
#include "core/base/assistant.h"
#include "core/base/pattern_compiler.h"
#include "core/base/worker.h"

namespace chartplan {
namespace {

// Unlike std::thread::hardware_concurrency(), this heeds taskset and a container's cpuset.
std::size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::exception_ptr attempt_task(const Batch& batch, const std::function<void(std::size_t)>& task,
                                std::size_t number) noexcept {
  try {
    const Budget budget(batch.limits, batch.cancellation);
    check_cancelled();
    task(number);
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

void run_batch(const Batch& batch, std::size_t count, const std::function<void(std::size_t number)>& task,
               const std::function<void(const FinishedTask&)>& report) {
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  std::size_t done = 0;
  const std::size_t cores = batch.threads > 0 ? batch.threads : usable_cores();
  const auto take_tasks = [&]() noexcept {
    std::optional<SpareCore> spare;
    if (cores >= 2 * count) spare.emplace();
    for (std::size_t number = next++; number < count; number = next++) {
      const std::exception_ptr failure = attempt_task(batch, task, number);
      CompiledPattern::forget_all();
      const std::scoped_lock lock(reporting);
      report({.number = number, .failure = failure, .done = ++done});
    }
  };

  const std::size_t threads = std::min(count, cores);
  if (threads == 1 && is_thread_on_offer) {
    const Stack stack(batch.limits.nesting);
    is_thread_on_offer = false;  // to a call that a task makes, which needs thread-local state of its own
    stack.run(std::cref(take_tasks));
    is_thread_on_offer = true;
    return;
  }
  std::vector<std::optional<Worker>> workers(threads);
  arena::end_lease();  // this thread only waits, and a worker finds the pages warm
  try {
    for (std::optional<Worker>& worker : workers) worker.emplace(batch.limits.nesting, std::cref(take_tasks));
  } catch (...) {
    // Under a cap on address space, fewer threads do the same work.
    if (!workers.front()) throw;
  }
}

}  // namespace chartplan
