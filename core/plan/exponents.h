// Helm reads each number in a values file as a float, so a template prints 1000000 as 1e+06. Few people mean that.
#pragma once

#include <vector>

#include "core/plan/explore.h"
#include "core/plan/plan.h"
#include "core/render/inputs.h"

namespace chartplan::plan {

// Warns of each public value that a document spells so.
void warn_of_exponents(const std::vector<Rendered>& documents, const render::Inputs& inputs,
                       std::vector<Notice>& warnings);

}  // namespace chartplan::plan
