// A chartplan_release, as what the renderer and the planner take.
#pragma once

#include <vector>

#include "capi/handles.h"
#include "capi/request/fields.h"
#include "core/manifest/ignore.h"
#include "core/planner/request.h"
#include "core/render/inputs.h"

namespace chartplan::capi {

// The fields that render, plan and resolve share. Read the others first: this refuses those that are left.
render::Inputs read_inputs(Fields& request, const chartplan_release& release, const std::string& helm_program = "helm");

// A view of the cluster for one plan or one batch. Null if there is none, or if it is not known yet.
std::unique_ptr<release::Cluster> view_of(const chartplan_cluster* cluster);

// The fields that the plan of a release and that of a set share.
void read_plan_options(Fields& fields, planner::Request& request);

// `view` is that of the release's cluster, and must outlive the result.
planner::Request read_plan_request(const chartplan_release& release, release::Cluster* view);

std::vector<manifest::IgnoreRule> read_ignore_rules(const Field& list);
planner::IgnoredHooks read_ignored_hooks(const Field& field);

// The cluster's, which may be null, if the field names none.
std::string read_namespace(const Field& field, const chartplan_cluster* cluster);

}  // namespace chartplan::capi
