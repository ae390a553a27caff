// What planning one release, planning many and diffing share.
#pragma once

#include "capi/handles.h"
#include "core/plan/plan.h"
#include "core/planner/request.h"
#include "core/set/set_plan.h"

namespace chartplan::capi {

plan::Plan read_stored_plan(const char* json);
// Unset if it is no set's plan.
std::optional<set::SetPlan> read_stored_set_plan(const char* json);

chartplan_result plan_for(const planner::Request& request);
chartplan_result result_of(const plan::Plan& plan);

}  // namespace chartplan::capi
