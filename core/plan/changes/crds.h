// The objects in crds/, which Helm creates on an install, and from then on neither upgrades nor deletes.
#pragma once

#include <vector>

#include "core/manifest/ignore.h"
#include "core/plan/objects.h"
#include "core/plan/plan.h"
#include "core/plan/situation.h"

namespace chartplan::plan {

std::vector<Crd> compare_crds(Situation& situation, const std::vector<Object>& crds,
                              const manifest::IgnoreRules& ignore);

}  // namespace chartplan::plan
