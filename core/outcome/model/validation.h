// The rules of the API server that charts break most. It has many more, so to pass these proves nothing.
#pragma once

#include "core/outcome/objects.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// For an object of a built-in kind that has its defaults, on that minor version of Kubernetes 1.
Findings validate(const Value& object, int minor);

}  // namespace chartplan::outcome
