// Whether a plan would still hold if other tools changed the cluster before the apply, as other resources of one
// Terraform run do. They may add an API, upgrade Kubernetes, and do anything to objects that are not the release's own.
#pragma once

#include "core/plan/plan.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Adds the warning `depends_on_cluster`, unless the chart is sure to render the same after any of that. The notes
// are no cause for it: what that could change in them becomes unknown.
void note_dependence_on_cluster(const Situation& situation, release::ClusterReads& cluster,
                                const render::DrawTable& remembered, plan::Draft& draft);

}  // namespace chartplan::planner
