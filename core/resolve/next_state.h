// The release as it is after an apply, with what it will remember.
#pragma once

#include "core/planner/planner.h"
#include "core/release/cluster_reads.h"
#include "core/release/state.h"

namespace chartplan::resolve {

// The proposal has no holes, and is not to uninstall.
release::State state_after(const planner::Situation& situation, release::ClusterReads& cluster,
                           const planner::Proposal& proposal);

}  // namespace chartplan::resolve
