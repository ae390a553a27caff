// Checks a whole set before any of it is applied.
#pragma once

#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/set/crew.h"
#include "core/set/planning.h"
#include "core/set/set_plan.h"

namespace chartplan::set {

struct Clearance {
  struct Terms {
    plan::Plan held;    // that the release must keep to
    std::string stamp;  // for its next revision
  };

  SetPlan plan;              // what is left to do
  std::vector<Terms> terms;  // one for each release
};

// Plans the set, and holds it to `planned`, which may be null. What an earlier apply of that plan has done stays done.
// Throws `refused` if any release would not keep to it, is blocked, or is stopped by the gate, or for a hook.
Clearance clear_for_apply(const ReleaseSet& set, const Options& options, const SetPlan* planned, Planning& planning,
                          Crew& crew);

}  // namespace chartplan::set
