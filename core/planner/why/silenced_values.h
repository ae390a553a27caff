// A value that the new chart still reads, but under a condition that no longer holds, as when the chart adds a switch
// or turns one off. Nothing about the value itself tells of that, so the search starts from what the chart takes away.
#pragma once

#include <span>
#include <string>

#include "core/plan/plan.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Adds the risk `value_lost` to a draft that has its causes. `unread` has pointers to the values that nothing reads.
void add_silenced_values(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                         std::span<const std::string> unread, plan::Draft& draft);

}  // namespace chartplan::planner
