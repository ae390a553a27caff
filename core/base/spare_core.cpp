#include "core/base/spare_core.h"

#include <utility>

#include "core/base/budget.h"
#include "core/base/error.h"

namespace chartplan {
namespace {

constinit thread_local SpareCore* owned_core = nullptr;
constinit thread_local SpareCore* served_core = nullptr;  // unset while a job gives way, so that only one does

}  // namespace

SpareCore::SpareCore() { owned_core = this; }

SpareCore::~SpareCore() {
  owned_core = nullptr;
  {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
  }
  has_changed_.notify_all();
}

SpareCore* SpareCore::of_this_thread() { return owned_core; }

void SpareCore::offer(Job& job) {
  if (!worker_) {
    try {
      worker_.emplace(most_nesting, [this] { serve(); }).move_to_another_core();
    } catch (const Error&) {
      return;
    }
  }
  {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(&job);
  }
  has_changed_.notify_all();
}

void SpareCore::withdraw(const Job& job) noexcept {
  std::unique_lock lock(mutex_);
  std::erase(waiting_, &job);
  has_changed_.wait(lock, [&] { return !job.is_running; });
}

void SpareCore::give_way() noexcept {
  SpareCore* const core = std::exchange(served_core, nullptr);
  if (core == nullptr) return;
  const std::int64_t in_use = account.in_use;
  std::unique_lock lock(core->mutex_);
  core->do_waiting_jobs(lock);
  account.in_use = in_use;  // what they keep is not this job's
  served_core = core;
}

void SpareCore::serve() noexcept {
  served_core = this;
  std::unique_lock lock(mutex_);
  while (!is_ending_) {
    has_changed_.wait(lock, [this] { return is_ending_ || !waiting_.empty(); });
    do_waiting_jobs(lock);
  }
}

void SpareCore::do_waiting_jobs(std::unique_lock<std::mutex>& lock) noexcept {
  while (!waiting_.empty()) {
    Job& job = *waiting_.front();
    waiting_.erase(waiting_.begin());
    job.is_running = true;
    lock.unlock();
    job.work();
    lock.lock();
    job.is_running = false;
    has_changed_.notify_all();
  }
}

}  // namespace chartplan
