// What planning one release, planning many and diffing share.
#pragma once

#include "capi/handles.h"
#include "core/plan/plan.h"

namespace chartplan::capi {

plan::Plan read_stored_plan(const char* json);

chartplan_result result_of(const plan::Plan& plan);

}  // namespace chartplan::capi
