// The way back out to C: the host's callbacks, as the functions that the core expects.
#pragma once

#include "capi/chartplan.h"
#include "core/planner/request.h"
#include "core/remote/cluster/settings.h"

namespace chartplan::capi {

remote::HostTransport host_transport(chartplan_read_fn read, void* user_data);
// `name` is for errors: "dry run".
remote::HostWriteTransport host_write_transport(chartplan_write_fn write, void* user_data, const char* name);
planner::PostRenderer host_post_renderer(chartplan_post_render_fn post_render, void* user_data);

}  // namespace chartplan::capi
