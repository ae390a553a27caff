// Changes that the API server refuses to an object that exists, compared as it compares them.
#pragma once

#include "core/outcome/objects.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// Both are of one built-in kind, and have their defaults.
Findings changes_to_fixed_fields(const Value& before, const Value& after);

}  // namespace chartplan::outcome
