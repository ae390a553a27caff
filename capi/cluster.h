// What opening one cluster and opening those of a set share.
#pragma once

#include <optional>

#include "capi/request/fields.h"
#include "core/remote/cluster/settings.h"

namespace chartplan::capi {

// Unset for a cluster that is not known yet.
std::optional<remote::ClusterSettings> read_cluster_settings(Fields& fields);

}  // namespace chartplan::capi
