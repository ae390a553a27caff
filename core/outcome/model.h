// A model of the API server, for plans that may not ask it or have none. It knows nothing of admission, nor of the
// rules and defaults of a custom resource.
//
// It gives Accepted, Refused or Conflicted, and the last two only if they are certain. What a hole leaves open is
// listed in Accepted. The object afterwards lacks managedFields and what the server would newly assign, such as a uid,
// an address or a Job's selector. No message quotes a value, but a field's name may hold a secret key.
#pragma once

#include <vector>

#include "core/outcome/writes.h"
#include "core/release/write.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// On that minor version of Kubernetes 1. Whether it serves the kind at all is the caller's to check.
release::Verdict predict(const Run& run, const Target& target, int minor);

// For a plan with no cluster: the live object that the target's old manifest made, if nobody else has touched it. Nil
// if there is no old one.
Value stand_in_for_live(const Run& run, const Target& target);

// An object as the server would hold it, as far as the model knows its kind. Nil stays nil.
Value with_known_defaults(const Value& object);

// Whether that gives every default of the object's kind on that minor version.
bool knows_defaults_of(const Value& object, int minor);

// The fields that differ between two manifests of one object and cannot change, or may not be able to.
std::vector<release::Cause> fixed_fields_between(const Value& old, const Value& rendered);

}  // namespace chartplan::outcome
