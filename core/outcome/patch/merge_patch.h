// JSON merge patches (RFC 7386), which Helm sends for kinds that it has no Go type for. A hole counts as a change.
#pragma once

#include "core/value/value.h"

namespace chartplan::outcome {

// An empty map if the two are the same.
Value make_merge_patch(const Value& before, const Value& after);

// Sets what differs from the live object, and removes what has left the manifest.
Value make_three_way_merge_patch(const Value& old, const Value& wanted, const Value& live);

Value apply_merge_patch(const Value& value, const Value& patch);

}  // namespace chartplan::outcome
