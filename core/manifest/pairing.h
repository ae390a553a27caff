// Decides which old object each new one is.
#pragma once

#include <vector>

#include "core/manifest/stored_object.h"

namespace chartplan::manifest {

struct ObjectPair {
  const StoredObject* before = nullptr;
  const Object* after = nullptr;
  bool is_guess = false;  // the new identity is not known yet, and the old object is the likeliest that it may be
};

// Each object is in one pair. The new ones come first, and both keep their order, which no secret decides.
std::vector<ObjectPair> pair_objects(const std::vector<StoredObject>& before, const std::vector<Object>& after);

// The stored objects, marked by what memory says of them and by the secrets of their rendered counterparts.
Objects marked_by(const StoredObjects& stored, const Objects& rendered);

}  // namespace chartplan::manifest
