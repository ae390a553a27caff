// Finds what a reviewer should weigh before an apply. docs/risks.md has the rules.
//
// It reads a Plan and nothing else, so no risk can tell more of a secret than the rest of the plan does. Where a hidden
// field decides, the message says "may".
#pragma once

#include "core/plan/plan.h"

namespace chartplan::risk {

// The plan with its risks, the gravest first. Those that it has already are kept.
plan::Plan with_risks(plan::Plan plan);

}  // namespace chartplan::risk
