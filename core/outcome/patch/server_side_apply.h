// What the API server does with an apply before it fills in defaults: it merges the manifest into the object, removes
// what only this manager's last apply had, and finds the changed fields that others own.
//
// For a custom resource, the way in which its fields are owned tells how they are merged.
#pragma once

#include <string_view>
#include <vector>

#include "core/release/write.h"
#include "core/value/value.h"

namespace chartplan::outcome {

struct Applied {
  Value object;  // as it is if the conflicts are forced; its managedFields are still the old ones
  std::vector<release::FieldConflict> conflicts;
  std::vector<release::FieldConflict> possible_conflicts;
};

Applied apply_server_side(const Value& live, const Value& manifest, std::string_view manager);

}  // namespace chartplan::outcome
