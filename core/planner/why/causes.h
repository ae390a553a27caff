// Says what made each field change, by experiment.
//
// A factor is a cause if the field comes out differently when that factor alone is taken back. What still differs from
// the deployed field when all are taken back is the doing of the chart, or of what `lookup` finds. Where a trial gives
// no clear answer, nothing is claimed.
#pragma once

#include "core/plan/plan.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Fills `because` and `values`. It never fails, and takes nothing from the chart's limits.
void add_causes(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                plan::Draft& draft);

}  // namespace chartplan::planner
