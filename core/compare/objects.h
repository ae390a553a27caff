// The intended changes: what Helm last applied against what the chart now gives. The secrets in them are still real.
#pragma once

#include <vector>

#include "core/manifest/ignore.h"
#include "core/manifest/stored_object.h"
#include "core/plan/plan.h"

namespace chartplan::compare {

using plan::DraftChange;

// Unless `complete`, objects may be rendered that `after` does not list.
std::vector<DraftChange> compare_objects(const std::vector<manifest::StoredObject>& before,
                                         const std::vector<manifest::Object>& after, bool complete,
                                         const manifest::IgnoreRules& ignore);

// Takes a removal back if the object asks Helm to keep it.
void apply_keep_policy(const Value& object, bool is_uninstall, DraftChange& change);

}  // namespace chartplan::compare
