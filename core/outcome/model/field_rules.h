// The API server's rules for single fields: those that are required, and the values that each may have.
#pragma once

#include <string_view>

#include "core/manifest/schema.h"
#include "core/outcome/objects.h"

namespace chartplan::outcome {

// For the fields of one structure. Later versions of Kubernetes add choices and relax names, so those rules are
// certain only for a version that is known.
void check_fields(const Place& place, const manifest::Schema& schema, bool is_known_version, Findings& findings);

// An object's name, by the rule of its kind.
void check_name(const Place& object, bool is_known_version, Findings& findings);

void check_labels_and_annotations(const Place& metadata, Findings& findings);

// The keys of a ConfigMap's or a Secret's data.
void check_data_keys(const Place& data, Findings& findings);

}  // namespace chartplan::outcome
