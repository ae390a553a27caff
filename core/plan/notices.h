// What a plan has to say besides its changes: warnings, blockers, and the assumptions that the planner itself makes.
#pragma once

#include "core/plan/objects.h"
#include "core/plan/plan.h"
#include "core/plan/situation.h"

namespace chartplan::plan {

// To a plan that is otherwise finished. `desired` is what it was made from.
void add_notices(const Situation& situation, const Objects& desired, Plan& plan);

}  // namespace chartplan::plan
