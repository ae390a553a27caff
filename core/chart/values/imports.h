// import-values: parts of a subchart's defaults become defaults of its parent, where the parent has none of its own.
#pragma once

#include "core/chart/values/tree.h"

namespace chartplan::chart {

// Replaces the defaults of each chart that has dependencies, from the leaves up. The user's values play no part.
void import_values(Tree& tree, Node& node);

}  // namespace chartplan::chart
