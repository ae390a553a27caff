#include "core/base/memo.h"

#include <chrono>

#include "core/base/budget.h"

namespace chartplan {

const std::any& Memo::find_or_add(std::string name, const std::function<std::any()>& compute) const {
  std::unique_lock lock(mutex_);
  auto entry = entries_.find(name);
  for (; entry != entries_.end() && !entry->second; entry = entries_.find(name)) {
    check_cancelled();
    has_changed_.wait_for(lock, std::chrono::milliseconds(20));
  }
  if (entry != entries_.end()) {
    spend_steps(entry->second->steps);
    return entry->second->result;
  }

  entry = entries_.try_emplace(std::move(name)).first;
  lock.unlock();
  try {
    const std::size_t before = Budget::steps_spent();
    Entry made{.result = compute(), .steps = Budget::steps_spent() - before};
    lock.lock();
    has_changed_.notify_all();
    return entry->second.emplace(std::move(made)).result;
  } catch (...) {
    lock.lock();
    entries_.erase(entry);
    has_changed_.notify_all();
    throw;
  }
}

}  // namespace chartplan
