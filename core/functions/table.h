// Every function that a chart can call: Go's, Sprig's and Helm's.
#pragma once

#include "core/base/helm_version.h"
#include "core/template/function.h"

namespace chartplan::functions {

// Built on first use and never changed, so threads may share it.
const tmpl::FunctionTable& function_table(const HelmVersion& helm);

}  // namespace chartplan::functions
