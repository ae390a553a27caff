// What revisions that failed half-way may have written to the cluster, and the deployed manifest does not have.
#pragma once

#include <vector>

#include "core/compare/terms.h"
#include "core/plan/plan.h"
#include "core/release/cluster_reads.h"

namespace chartplan::compare {

// Marks the live side of a change wherever a failed revision had a secret, or has no memory to say that it had none.
void mark_leftovers(const installed::History& history, std::vector<plan::DraftChange>& changes);

// An uninstall's changes gain the objects that it leaves behind. An upgrade warns of them, and of added fields.
void add_leftovers(const Terms& terms, release::ClusterReads& cluster, plan::Draft& draft);

}  // namespace chartplan::compare
