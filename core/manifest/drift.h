// Compares an object in the cluster with what Helm last applied, and with what it is about to apply.
//
// Only fields that the chart sets, used to set or would overwrite count, and what the API server made of a value is not
// drift. `applied` and `desired` are canonical, and `applied` is marked. `live` comes from canonical_live(), with its
// managedFields. In the results, a live value is marked as sensitive unless the chart shows that field to be public.
#pragma once

#include <string>
#include <vector>

#include "core/manifest/diff.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// How Helm will write the object.
struct Applier {
  bool server_side = true;       // otherwise it sends a patch, as Helm 3 does
  std::string manager = "helm";  // its name in managedFields
  // Whether `applied` is the last thing that it wrote, which is not so after a failed upgrade.
  bool wrote_applied_last = true;
};

template <typename Content>
struct BasicDrift {
  BasicFieldChange<Content>
      field;  // from the applied value to the live one; `add` is an item or a key that someone added
  // Whether the apply overwrites or removes it. Drift that stays cannot be a reason to apply: no plan would be empty.
  bool reverted = true;
  // It stays beside an alternative that the apply writes, such as `valueFrom` beside `value`. The server refuses that.
  bool clashes = false;
};
using Drift = BasicDrift<Value>;

// None if `desired` is nil: an object that leaves the chart has nothing to drift from.
std::vector<Drift> find_drift(const Value& applied, const Value& desired, const Value& live, const Applier& applier);

// A field that another manager owns and the apply would change. Helm then fails unless it has --force-conflicts.
struct Conflict {
  Path path;  // into `desired`
  std::string manager;

  bool operator==(const Conflict&) const = default;
};

}  // namespace chartplan::manifest
