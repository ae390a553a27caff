// Plans one set against another, with no cluster: what a pull request would change.
#pragma once

#include "core/set/crew.h"
#include "core/set/options.h"
#include "core/set/release_set.h"
#include "core/set/set_plan.h"

namespace chartplan::set {

// The plan of `head`, as if `base` had been applied. A release that only the base has stays, with a warning.
SetPlan compare_sets(const ReleaseSet& base, const ReleaseSet& head, const Options& options, Crew& crew);

}  // namespace chartplan::set
