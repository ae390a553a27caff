// The field `helm_version`.
#pragma once

#include <string>

#include "capi/request/fields.h"
#include "core/base/helm_version.h"
#include "core/base/notice.h"

namespace chartplan::capi {

// For "auto", it asks `program`. It adds a warning if what it gives is only the nearest to what was asked for.
const HelmVersion& read_helm_version(const Field& field, const std::string& program, Notices& warnings);

}  // namespace chartplan::capi
