// What `helm dependency build` does, but in memory: the chart's folder is only read.
#pragma once

#include <memory>

#include "core/remote/charts/source.h"

namespace chartplan::remote::charts {

// `chart` came from the path in `source`. Dependencies that it has in charts/ stay as they are. The others come in the
// versions of its lock file, or with none in the newest that Chart.yaml allows. Throws `chart` for a stale lock.
// If the source rebuilds them, one in charts/ stays only if fetching it would give the same version.
std::shared_ptr<const chart::Chart> with_dependencies(const chart::Chart& chart, const Source& source);

}  // namespace chartplan::remote::charts
