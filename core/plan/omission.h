// Leaves out of a plan the bodies of the objects that stay as they are, which are most of its size.
//
// Such a change is `omitted`. Its `before` and `after` hold only the object's identity, and are null in the JSON. An
// apply is then held to leaving that object as it is.
#pragma once

#include "core/plan/plan.h"

namespace chartplan::plan {

void omit_unchanged(Plan& plan);

// An apply is held to this, since `fields` leave out what is ignored, and what means the same in another order.
bool look_alike(const Redacted& before, const Redacted& after);

// Gives the change that mark, and those sides. Its identity must be public.
void omit_body(Change& change);

}  // namespace chartplan::plan
