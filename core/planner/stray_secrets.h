// A secret can turn up in the cluster where no manifest has it: after `kubectl rollout undo`, or pasted by hand.
// Nothing marks it there, so it is found by its text.
#pragma once

#include "core/manifest/object.h"
#include "core/plan/plan.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Marks each live value in drift, in adopted fields and in side effects that holds the text of any secret of the
// release, new or installed.
void mark_stray_secrets(const Situation& situation, const manifest::Objects& desired, plan::Draft& draft);

}  // namespace chartplan::planner
