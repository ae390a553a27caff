// What differs between two canonical objects, field by field.
//
// List items are matched by their merge keys, and their order counts only where it does to Kubernetes. Secrets are
// compared by their real content, but nothing in the result depends on that beyond whether a field changed. A field
// with a hole always counts as changed. The old side must be masked first: see old_secrets.h.
#pragma once

#include <cstdint>
#include <vector>

#include "core/manifest/path.h"
#include "core/value/value.h"

namespace chartplan::manifest {

enum class Edit : std::uint8_t { add, remove, change };

struct FieldChange {
  Edit edit = Edit::change;
  Path path;  // indexes are those of the new side, but for the last one of a removed item
  // With their marks: show them through display() or redact().
  Value before;            // nil for `add`
  Value after;             // nil for `remove`
  bool immutable = false;  // the API server refuses this change to an existing object
  // Both sides are strings with secrets between public text, and what those secrets hide is not the same.
  bool secret_changes = false;
};

// Whether both sides are such strings, and only the text around their secrets changes.
bool keeps_its_secrets(const FieldChange& change);

// In the order of the fields. Empty if the two are the same to Kubernetes.
std::vector<FieldChange> diff(const Value& before, const Value& after);

}  // namespace chartplan::manifest
