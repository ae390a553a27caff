// What revisions that failed half-way may have written to the cluster, and the deployed manifest does not have.
#pragma once

#include <vector>

#include "core/manifest/ignore.h"
#include "core/plan/plan.h"
#include "core/plan/situation.h"

namespace chartplan::plan {

// Masks the live side of a change wherever a failed revision had a secret, or has no memory to say that it had none.
void mark_leftovers(const Baseline& baseline, std::vector<Change>& changes);

// An uninstall's changes gain the objects that it leaves behind. An upgrade warns of them, and of added fields.
void add_leftovers(Situation& situation, const manifest::IgnoreRules& ignore, Plan& plan);

}  // namespace chartplan::plan
