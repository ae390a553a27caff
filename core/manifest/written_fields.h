// The part of a manifest that decides what the cluster holds.
#pragma once

#include "core/value/value.h"

namespace chartplan::manifest {

// The object less its identity, and less the fields that Helm, the API server or a built-in controller overwrites
// whatever the chart says.
Value written_fields(const Value& object);

}  // namespace chartplan::manifest
