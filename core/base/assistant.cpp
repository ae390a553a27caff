#include "core/base/assistant.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"

namespace chartplan {
namespace {

constexpr std::size_t bytes_worth_a_thread = 64U << 10U;
constexpr std::size_t bytes_worth_waking_one = 16U << 10U;

// What needs more is left to the caller.
Limits limits_for_assistant() {
  Limits limits = Budget::limits();
  limits.memory_bytes /= 8;
  limits.nesting = std::min(limits.nesting - account.depth, SpareCore::most_nesting);
  return limits;
}

}  // namespace

Assistant::Assistant(std::size_t count, std::size_t bytes, Task task)
    : task_(std::move(task)), unclaimed_(static_cast<std::ptrdiff_t>(count)), steps_(count) {
  SpareCore* const core = SpareCore::of_this_thread();
  if (core == nullptr || bytes < (core->has_thread() ? bytes_worth_waking_one : bytes_worth_a_thread)) return;
  core_ = core;
  job_.work = [this, limits = limits_for_assistant()] { assist(limits); };
  core_->offer(job_);
}

Assistant::~Assistant() {
  is_dismissed_ = true;
  recall();
}

void Assistant::assist(Limits limits) noexcept {
  try {
    limits.memory_bytes -= std::min<std::size_t>(limits.memory_bytes, core_->unsettled_bytes);
    const Budget budget(limits, &is_dismissed_);
    for (std::size_t number = steps_.size(); !is_dismissed_ && --unclaimed_ >= 0;) {
      const std::size_t before = Budget::steps_spent();
      const std::int64_t in_use = account.in_use;
      task_(--number);
      const auto kept = static_cast<std::size_t>(std::max<std::int64_t>(account.in_use - in_use, 0));
      kept_bytes_ += kept;
      core_->unsettled_bytes += kept;
      steps_[number] = Budget::steps_spent() - before;
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): finish() repeats that task
  }
}

void Assistant::recall() noexcept {
  if (core_ == nullptr) return;
  core_->withdraw(job_);
  std::exchange(core_, nullptr)->unsettled_bytes -= kept_bytes_;
}

void Assistant::advance() {
  for (std::size_t number = 0; --unclaimed_ >= 0; ++number) {
    try {
      const SeparateSteps steps;
      task_(number);
      steps_[number] = Budget::steps_spent();
    } catch (const Error&) {
      check_cancelled();  // for any other cause, finish() repeats that task
    }
  }
}

void Assistant::finish() {
  std::size_t number = 0;
  while (--unclaimed_ >= 0) task_(number++);
  recall();
  note_allocated(std::exchange(kept_bytes_, 0));
  for (; number < steps_.size(); ++number) {
    const std::optional<std::size_t> steps = steps_[number];
    if (steps && Budget::steps_spent() + *steps <= Budget::limits().steps) {
      spend_steps(*steps);
    } else {
      task_(number);
    }
  }
}

}  // namespace chartplan
