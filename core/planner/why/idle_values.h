// Which of some values the chart renders the same without.
#pragma once

#include <span>
#include <vector>

#include "core/chart/values/path.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// In their order. It stops after a few renders, so it may miss some where many are not idle.
std::vector<chart::Path> idle_among(std::span<const chart::Path> suspects, const Situation& situation,
                                    release::ClusterReads& cluster, const Rendering& desired);

}  // namespace chartplan::planner
