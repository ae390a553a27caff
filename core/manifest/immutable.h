// The fields of built-in kinds that cannot change once an object exists.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/manifest/diff.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// Of those of a built-in kind, as JSON Pointers. A Pod's spec and data that is marked `immutable` are not among them.
std::vector<std::string_view> fixed_fields_of(std::string_view kind);

// Sets `immutable` on those of the changes to `before` that the API server refuses.
void flag_immutable(const Value& before, std::span<FieldChange> changes);

}  // namespace chartplan::manifest
