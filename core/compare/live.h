// Adds to the intended changes what the cluster says: drift, and objects that are missing or in the way.
#pragma once

#include <vector>

#include <optional>
#include "core/compare/terms.h"
#include "core/plan/plan.h"
#include "core/release/cluster_reads.h"

namespace chartplan::compare {

void compare_with_cluster(const Terms& terms, release::ClusterReads& cluster, std::vector<plan::DraftChange>& changes);

// How Helm wrote the release's objects. A program that embeds Helm is a field manager of its own name.
manifest::Applier applier_of(const Terms& terms, release::ClusterReads& cluster,
                             const std::vector<plan::DraftChange>& changes);

// Whether the cluster deletes it once it has done its work. That it is gone is then no reason to apply.
bool expires(const Value& object);

// The live objects, canonical. Nil for one that is absent, and unset for one whose name is not known yet.
std::vector<std::optional<Value>> read_live(release::ClusterReads& cluster,
                                            const std::vector<plan::DraftChange>& changes);

// The fields that `desired` sets and a live object has otherwise, as changes from the live one.
std::vector<manifest::FieldChange> differences_from_live(const Value& desired, const Value& live);

}  // namespace chartplan::compare
