// Laying values over the defaults of a chart and of its subcharts, and handing `global` down to each.
#pragma once

#include "core/base/helm_version.h"
#include "core/chart/values/merge.h"
#include "core/chart/values/tree.h"

namespace chartplan::chart {

// The result shares no map with the arguments. Throws `values` if what stands at a subchart's name is not a map.
Value coalesce(const Node& node, const Value& values, Nulls nulls, const HelmVersion& helm);

}  // namespace chartplan::chart
