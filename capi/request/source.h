// The fields of a chart's source that say what to download, and how.
#pragma once

#include "capi/handles.h"
#include "capi/request/fields.h"
#include "core/remote/charts/source.h"

namespace chartplan::capi {

// All but `links`.
remote::charts::Source read_source(Fields& fields, const chartplan_options& options);

remote::charts::CacheUse read_cache_use(Fields& fields);

}  // namespace chartplan::capi
