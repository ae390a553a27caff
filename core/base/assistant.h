// Uses a spare core for work that gives the same result on any thread.
//
// It only ever saves time. A task that fails on the other thread is done again on this one, and the steps of each are
// counted here, in order. So no result or error depends on whether there was a core to spare. Only memory does: the
// other thread may take an eighth of the limit besides.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/base/budget.h"
#include "core/base/spare_core.h"

namespace chartplan {

class Assistant {
 public:
  using Task = std::function<void(std::size_t number)>;

  // Starts on the tasks from the last one down, once the core is free. A task must be safe to repeat, and write only to
  // a place of its own. `bytes` is about how much text they read in all. Too little is left to finish().
  Assistant(std::size_t count, std::size_t bytes, Task task);
  Assistant(const Assistant&) = delete;
  Assistant& operator=(const Assistant&) = delete;

  // Without finish(), it drops the tasks that are left. That suits those which only fill a Memo.
  ~Assistant();

  static bool is_available() { return SpareCore::of_this_thread() != nullptr; }

  // Does here what the other thread has not begun, and does not wait. Their steps and errors are left to finish().
  void advance();

  // Does the tasks from the first one up, until all are done. Throws what the first that fails throws.
  void finish();

 private:
  void assist(Limits limits) noexcept;
  void recall() noexcept;

  Task task_;
  std::atomic<std::ptrdiff_t> unclaimed_;
  std::vector<std::optional<std::size_t>> steps_;  // of each task that was done ahead of finish()
  std::size_t kept_bytes_ = 0;                     // what the other thread has left for this one
  Cancellation is_dismissed_ = false;
  SpareCore* core_ = nullptr;
  SpareCore::Job job_;
};

inline void share_tasks(std::size_t count, std::size_t bytes, Assistant::Task task) {
  Assistant(count, bytes, std::move(task)).finish();
}

}  // namespace chartplan
