// What differs between two canonical objects, field by field.
//
// List items are matched by their merge keys, and their order counts only where it does to Kubernetes. Secrets are
// compared by their real content, but nothing in the result depends on that beyond whether a field changed. A field
// with a hole always counts as changed. The old side comes from StoredObject::marked().
#pragma once

#include <cstdint>
#include <vector>

#include "core/manifest/path.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::manifest {

enum class Edit : std::uint8_t { add, remove, change };

// `Content` is Value, or Redacted in a plan.
template <typename Content>
struct BasicFieldChange {
  Edit edit = Edit::change;
  Path path;               // indexes are those of the new side, but for the last one of a removed item
  Content before;          // nil for `add`
  Content after;           // nil for `remove`
  bool immutable = false;  // the API server refuses this change to an existing object
  // Both sides are strings with secrets between public text, and what those secrets hide is not the same.
  bool secret_changes = false;
  bool not_applied = false;          // the manifest changes, but the object in the cluster will not
  std::vector<Source> because = {};  // what made it change, as far as that can be told
};
using FieldChange = BasicFieldChange<Value>;

// Whether it is a known string with secrets between public text.
bool is_secret_in_part(const Value& value);

// In the order of the fields, without `immutable`, `not_applied` or `because`. Empty if the two are the same to
// Kubernetes.
std::vector<FieldChange> diff(const Value& before, const Value& after);

}  // namespace chartplan::manifest
