// Keeping secrets marked while objects are taken apart, sent and put together again.
#pragma once

#include "core/outcome/writes.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// With every scalar of a sensitive collection marked in its place, so that no part loses its mark when it is taken out.
// Its apiVersion and kind are revealed, since they decide how it is sent. marked_like() marks them again.
Value marked_leaf_by_leaf(const Value& object);

// The object that a write led to, with a mark wherever the manifests have one and on all of a Secret's data, and
// without managedFields, which repeats keys. What only the live object had, or a webhook copied, gets no mark here.
Value marked_like(const Target& target, const Value& object);

}  // namespace chartplan::outcome
