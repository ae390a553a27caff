// Tells of the user's values that nothing reads, and of those that have lost the effect that they had.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Adds the warning `unused_value` and the risk `value_lost`. It never fails, and takes nothing from the chart's limits.
// Returns pointers to the values, for memory, or nothing if they could not be found.
std::optional<std::vector<std::string>> note_unused_values(const Situation& situation, release::ClusterReads& cluster,
                                                           const Rendering& desired, plan::Draft& draft);

}  // namespace chartplan::planner
