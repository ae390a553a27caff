// Tells one cluster from another, so that a plan is not applied to the wrong one. A UID is no secret, and stays the
// same whichever address and credentials reach the server.
#pragma once

#include "core/plan/plan.h"
#include "core/release/cluster_reads.h"

namespace chartplan::planner {

// Adds what takes a request, and so is left out of an empty plan. No right is needed: what cannot be read stays empty.
void identify_cluster(release::ClusterReads& reads, plan::Draft& draft);

}  // namespace chartplan::planner
