// Pairs the objects and hooks of an apply with those of its plan, where names may have been unknown.
#pragma once

#include "core/plan/plan.h"
#include "core/resolve/refusal.h"
#include "core/resolve/second_plan.h"

namespace chartplan::resolve {

// An object that is not as planned, not planned at all, or missing.
Breach find_list_breach(const Plan& planned, const Draft& actual, SecondPlan& second);

// A plan cannot tell whether a new object with unknown annotations is a hook.
bool may_turn_hook(const Change& planned);

}  // namespace chartplan::resolve
