// The fields of built-in kinds that cannot change once an object exists.
#pragma once

#include <span>

#include "core/manifest/diff.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// Sets `immutable` on those of the changes to `before` that the API server refuses.
void flag_immutable(const Value& before, std::span<FieldChange> changes);

}  // namespace chartplan::manifest
