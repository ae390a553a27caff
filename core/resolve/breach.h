// Holds an apply to its plan: the same chart and revision, every known field the same, and no change that the plan did
// not list.
#pragma once

#include "core/plan/plan.h"
#include "core/resolve/refusal.h"
#include "core/resolve/second_plan.h"

namespace chartplan::resolve {

// Of the release, its revision, the chart and the ignore rules, so `actual` can be a heading().
Breach find_stale(const Plan& planned, const Draft& actual);

// Of all the rest. `actual` has no holes, and its secrets are real.
Breach find_breach(const Plan& planned, const Draft& actual, SecondPlan& second);

}  // namespace chartplan::resolve
