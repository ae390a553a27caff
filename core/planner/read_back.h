// A value that a chart reads back from one of its own objects through `lookup` is the cluster's. If someone has changed
// it there, Helm keeps it, so that is no drift to undo.
#pragma once

#include <vector>

#include "core/plan/plan.h"
#include "core/planner/situation.h"
#include "core/release/cluster_reads.h"
#include "core/render/draws.h"

namespace chartplan::planner {

// Whether the chart would now render a drifted field as the cluster has it. It renders only if there is drift to undo.
bool reads_back_its_drift(const Situation& situation, release::ClusterReads& cluster,
                          const std::vector<plan::DraftChange>& changes, const render::DrawTable& remembered);

}  // namespace chartplan::planner
