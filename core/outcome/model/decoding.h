// What keeps the API server from reading an object at all. A hole is never a fault.
#pragma once

#include <vector>

#include "core/manifest/schema.h"
#include "core/outcome/objects.h"
#include "core/release/write.h"

namespace chartplan::outcome {

// Values that do not fit their fields, such as a number where a string belongs.
std::vector<release::Cause> type_faults(const Place& place, const manifest::Schema& schema);

// A strict write is refused for these, and any other drops them.
std::vector<release::Cause> unknown_fields(const Place& place, const manifest::Schema& schema);

// Items of a merged list that have the keys of an earlier one. Only an apply is refused for these.
std::vector<release::Cause> repeated_keys(const Place& place, const manifest::Schema& schema);

}  // namespace chartplan::outcome
