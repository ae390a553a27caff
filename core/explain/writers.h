// The template lines that wrote a field.
#pragma once

#include <vector>

#include "core/explain/target.h"
#include "core/planner/rendering.h"
#include "core/template/trace.h"

namespace chartplan::explain {

// It executes the chart again up to the object's file. Empty if the field is not in that text, as when only canonical
// form has it.
std::vector<tmpl::Line> writers_of(const Target& target, const planner::Situation& situation,
                                   release::ClusterReads& cluster, const planner::Rendering& desired);

}  // namespace chartplan::explain
