// A second thread for one that works on a call. It starts with the first job, and does the jobs in the order of their
// offer. Work reaches it through an Assistant.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "core/base/worker.h"

namespace chartplan {

// It belongs to the thread that makes it, and must outlive that thread's jobs.
class SpareCore {
 public:
  static constexpr std::size_t most_nesting = 500;

  struct Job {
    std::function<void()> work;  // which must not throw
    bool is_running = false;
  };

  SpareCore();
  SpareCore(const SpareCore&) = delete;
  SpareCore& operator=(const SpareCore&) = delete;
  ~SpareCore();

  static SpareCore* of_this_thread();  // or null
  bool has_thread() const { return worker_.has_value(); }

  // The job may never run, as when the system has no room for a thread.
  void offer(Job& job);
  // Waits for its end, if it has begun.
  void withdraw(const Job& job) noexcept;

  // For a long job whose result is not wanted soon: does those that wait behind it, which must not need that result.
  // On any other thread, this does nothing.
  static void give_way() noexcept;

  std::atomic<std::size_t> unsettled_bytes = 0;  // that jobs have kept, and the owner's Budget does not count yet

 private:
  void serve() noexcept;
  void do_waiting_jobs(std::unique_lock<std::mutex>& lock) noexcept;

  std::mutex mutex_;
  std::condition_variable has_changed_;
  std::vector<Job*> waiting_;
  bool is_ending_ = false;
  std::optional<Worker> worker_;
};

}  // namespace chartplan
