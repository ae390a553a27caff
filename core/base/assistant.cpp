#include "core/base/assistant.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"

namespace chartplan {
namespace {

constexpr std::size_t bytes_worth_a_thread = 64U << 10U;

constinit thread_local SpareCore* spare_core = nullptr;

// What needs more is left to the caller.
Limits limits_for_assistant() {
  constexpr std::size_t most_nesting = 500;
  Limits limits = Budget::limits();
  limits.memory_bytes /= 8;
  limits.nesting = std::min(limits.nesting - account.depth, most_nesting);
  return limits;
}

}  // namespace

SpareCore::SpareCore() { spare_core = this; }
SpareCore::~SpareCore() { spare_core = nullptr; }

Assistant::Assistant(std::size_t count, std::size_t bytes, Task task)
    : task_(std::move(task)), unclaimed_(static_cast<std::ptrdiff_t>(count)), steps_(count) {
  if (bytes < bytes_worth_a_thread || spare_core == nullptr || spare_core->is_busy_.exchange(true)) return;
  const Limits limits = limits_for_assistant();
  try {
    worker_.emplace(limits.nesting, [this, limits, core = spare_core] {
      assist(limits);
      core->is_busy_ = false;
    });
    worker_->move_to_another_core();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): there is no room for a thread, so the core stays unused
  }
}

Assistant::~Assistant() {
  is_dismissed_ = true;
  worker_.reset();
}

bool Assistant::is_available() { return spare_core != nullptr && !spare_core->is_busy_; }

void Assistant::assist(Limits limits) noexcept {
  try {
    const Budget budget(limits, &is_dismissed_);
    for (std::size_t number = steps_.size(); !is_dismissed_ && --unclaimed_ >= 0;) {
      const std::size_t before = Budget::steps_spent();
      const std::int64_t in_use = account.in_use;
      task_(--number);
      kept_bytes_ += account.in_use - in_use;
      steps_[number] = Budget::steps_spent() - before;
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): finish() repeats that task
  }
}

void Assistant::finish() {
  std::size_t number = 0;
  while (--unclaimed_ >= 0) task_(number++);
  worker_.reset();
  note_allocated(static_cast<std::size_t>(std::max<std::int64_t>(kept_bytes_, 0)));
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
