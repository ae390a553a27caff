// Which subcharts take part in a render, and under which names: aliases, conditions and tags.
#pragma once

#include "core/chart/effective.h"
#include "core/chart/values/tree.h"

namespace chartplan::chart {

// Leaves only the enabled subcharts and dependencies in the tree.
void select_subcharts(Tree& tree, const Value& values, const Decide& decide);

}  // namespace chartplan::chart
