// An old side with unknowns of its own, as the base of a pull request has. A field that both sides compute alike from
// the same unknown does not change, whatever that turns out to be.
#pragma once

#include "core/manifest/ignore.h"
#include "core/manifest/object.h"
#include "core/plan/plan.h"

namespace chartplan::compare {

struct OpenSide {
  Value values;  // the user's
  manifest::Objects objects;
  bool complete = true;
  bool is_the_new_side = false;  // it has the very same inputs, so nothing at all changes; it has no objects then
};

// Sets the changes and the hooks, and whether they are `complete`, which must say that of the new side.
// A plan has no mark for an unknown in `before`, so one is masked there. Fields are flagged as `immutable` here, since
// no check follows.
void compare_with_open_side(const OpenSide& old, const manifest::Objects& desired, const manifest::IgnoreRules& ignore,
                            plan::Draft& draft);

}  // namespace chartplan::compare
