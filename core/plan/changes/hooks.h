// Hooks: when each runs, and in what order.
#pragma once

#include <vector>

#include "core/plan/plan.h"

namespace chartplan::plan {

// By weight, as Helm runs them. With the operation `none`, none runs.
std::vector<Hook> schedule_hooks(std::vector<Change> changes, Operation operation);

}  // namespace chartplan::plan
