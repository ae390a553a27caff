// A stored revision as the desired state: for a rollback, and for comparing two revisions. Nothing is rendered.
#pragma once

#include "core/plan/plan.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Masked as it would be on the old side of a plan.
Rendering wanted_revision(const Situation& situation);

// The request has a rollback with a `from`. No live object is read. As in a diff of
// manifests, the result names no release, so it cannot be applied.
plan::Plan compare_revisions(const Request& request);

}  // namespace chartplan::planner
