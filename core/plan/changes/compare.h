// The intended changes: what Helm last applied against what the chart now gives. The secrets in them are still real.
#pragma once

#include <vector>

#include "core/manifest/ignore.h"
#include "core/plan/objects.h"
#include "core/plan/plan.h"

namespace chartplan::plan {

// Unless `complete`, objects may be rendered that `after` does not list.
std::vector<Change> compare(const std::vector<Object>& before, const std::vector<Object>& after, bool complete,
                            const manifest::IgnoreRules& ignore);

// Takes a removal back if the object asks Helm to keep it.
void apply_keep_policy(const Value& object, bool is_uninstall, Change& change);

}  // namespace chartplan::plan
