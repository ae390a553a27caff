// The fields of a chart's source that say what to download, and how.
#pragma once

#include "capi/chartplan.h"
#include "capi/request/fields.h"
#include "core/remote/charts/source.h"

namespace chartplan::capi {

// All but `links`. `control` may be null, and must outlive the result.
remote::charts::Source read_source(Fields& fields, const chartplan_control* control);

}  // namespace chartplan::capi
