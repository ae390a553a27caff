// Says what made each field change, by experiment.
//
// A factor is a cause if the field comes out differently when that factor alone is taken back. What still differs from
// the deployed field when all are taken back is the doing of the chart, of what `lookup` finds, or of the
// post-renderer. Where the trials single nothing out, all that they could not clear is named.
#pragma once

#include "core/plan/plan.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Fills `because` and `values`. It never fails, and takes nothing from the chart's limits.
void add_causes(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                plan::Draft& draft);

}  // namespace chartplan::planner
