// What a request changes in the deployed revision's chart and values.
#pragma once

#include "core/memory/matching.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Nothing, unless that revision remembers a generated value.
memory::Edits edits_of(const Situation& situation);

}  // namespace chartplan::planner
