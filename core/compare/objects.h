// The intended changes: what Helm last applied against what the chart now gives. The secrets in them are still real.
#pragma once

#include <vector>

#include <span>
#include "core/manifest/ignore.h"
#include "core/manifest/pairing.h"
#include "core/plan/plan.h"

namespace chartplan::compare {

using plan::DraftChange;

// One change for each pair, in their order. Unless `complete`, objects may be rendered that the pairs do not list.
std::vector<DraftChange> compare_objects(std::span<const manifest::ObjectPair> pairs, bool complete,
                                         const manifest::IgnoreRules& ignore);

// Takes a removal back.
void leave_behind(DraftChange& change);

// Whether Helm leaves the object in the cluster as it leaves the release. An upgrade asks the live object, or what
// stands in for it.
bool is_kept_by_upgrade(const Value& live);
bool is_kept_by_uninstall(const manifest::StoredObject& object);

}  // namespace chartplan::compare
