// The objects in crds/, which Helm creates on an install, and from then on neither upgrades nor deletes.
#pragma once

#include <vector>

#include "core/compare/terms.h"
#include "core/manifest/object.h"
#include "core/plan/plan.h"
#include "core/release/cluster_reads.h"

namespace chartplan::compare {

std::vector<plan::DraftCrd> compare_crds(const Terms& terms, release::ClusterReads& cluster,
                                         const std::vector<manifest::Object>& crds);

}  // namespace chartplan::compare
