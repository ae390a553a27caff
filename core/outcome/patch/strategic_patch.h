// Strategic merge patches, which Helm sends for built-in kinds unless it applies server-side. They tell a list's items
// apart by one key only, so two ports with one number come out as wrong here as they do in Kubernetes.
//
// A hole counts as a change, and a list with a hole in a key is unknown as a whole.
#pragma once

#include <optional>

#include "core/release/write.h"
#include "core/value/value.h"

namespace chartplan::outcome {

struct Patched {
  Value value;
  std::optional<release::Cause> fault;  // if it cannot be done
};

// Sets what differs from the live object, and removes what has left the manifest. An empty map if there is neither.
Patched make_strategic_patch(const Value& old, const Value& wanted, const Value& live);

// For a patch that make_strategic_patch() gave.
Patched apply_strategic_patch(const Value& live, const Value& patch);

}  // namespace chartplan::outcome
