// Applies a set: it checks all of it, and then has Helm change each release in its turn.
#pragma once

#include <functional>
#include <vector>

#include "core/set/crew.h"
#include "core/set/options.h"
#include "core/set/release_set.h"
#include "core/set/set_plan.h"

namespace chartplan::set {

// It holds no secret.
struct Applied {
  SetPlan plan;                // with nothing unknown
  std::vector<int> revisions;  // of each of its releases: the newest afterwards, or 0 if it is gone
};

// `planned` may be null. `announce` gets what is left to do once all is checked; a cancellation from there leaves
// everything as it was. So does any error before that. A later one says which releases were applied, and running the
// same apply again goes on from there.
Applied apply_set(const ReleaseSet& set, const Options& options, const Connect& connect, const SetPlan* planned,
                  const std::function<void(const SetPlan&)>& announce, Crew& crew);

}  // namespace chartplan::set
