#include "core/base/memo.h"

#include "core/base/budget.h"

namespace chartplan {

const Memo::Entry* Memo::find(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(name);
  return found != entries_.end() ? &found->second : nullptr;
}

// Two threads may both compute a result. If one waited for the other, it could not be cancelled.
const std::any& Memo::find_or_add(std::string name, const std::function<std::any()>& compute) const {
  if (const Entry* entry = find(name)) {
    spend_steps(entry->steps);
    return entry->result;
  }
  const std::size_t before = Budget::steps_spent();
  Entry entry{.result = compute(), .steps = Budget::steps_spent() - before};
  const std::scoped_lock lock(mutex_);
  return entries_.try_emplace(std::move(name), std::move(entry)).first->second.result;
}

}  // namespace chartplan
