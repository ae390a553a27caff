// Marks guessed secrets in an object that was applied before anything was guessed. Unlike a mark that was asked for, a
// guess casts no doubt on the other old values: only a secret's own text is masked.
#pragma once

#include "core/value/secret_search.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// Only in strings that then hide the very lines that `next`, the object's new side, hides at the same pointer. Those
// need not be masked whole, as the old side of a secret otherwise is.
Value mark_texts_like(const Value& object, const Value& next, const SecretSearch& secrets);

// Everywhere but in the object's identity, unless `next` has that text in public.
Value mark_texts(const Value& object, const Value& next, const SecretSearch& secrets);

}  // namespace chartplan::manifest
