// Adds to the intended changes what the cluster says: drift, objects that are missing or in the way, and conflicts.
#pragma once

#include <vector>

#include "core/manifest/ignore.h"
#include "core/plan/plan.h"
#include "core/plan/situation.h"

namespace chartplan::plan {

void compare_with_cluster(Situation& situation, const manifest::IgnoreRules& ignore, std::vector<Change>& changes);

// The live objects, canonical. Nil for one that is absent, and unset for one whose name is not known yet.
std::vector<std::optional<Value>> read_live(Situation& situation, const std::vector<Change>& changes);

// The fields that `desired` sets and a live object has otherwise, as changes from the live one.
std::vector<manifest::FieldChange> differences_from_live(const Value& desired, const Value& live);

}  // namespace chartplan::plan
