// Hooks: when each runs, and in what order.
#pragma once

#include <vector>

#include "core/plan/plan.h"

namespace chartplan::compare {

// By weight, as Helm runs them. With the operation `none`, none runs.
std::vector<plan::DraftHook> schedule_hooks(std::vector<plan::DraftChange> changes, plan::Operation operation);

}  // namespace chartplan::compare
