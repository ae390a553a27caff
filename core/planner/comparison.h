// Compares one rendering with what is installed, and says what Helm will therefore do.
#pragma once

#include <vector>

#include "core/plan/plan.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"
#include "core/release/cluster_reads.h"

namespace chartplan::planner {

// What a plan says before anything is rendered: the release, its revision and the chart.
plan::Draft heading(const Situation& situation);

// All of a plan but its chart's digest, its CRDs, its generated values and the planner's own notices.
plan::Draft compare_release(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired);

void compare_crds(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                  plan::Draft& draft);

// To a draft that has all its changes, CRDs included: how Helm's writes will end.
void check_release(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                   plan::Draft& draft);

}  // namespace chartplan::planner
