// What Helm refuses by itself, or what fails whatever the API server thinks of each object.
#pragma once

#include <span>

#include "core/check/steps.h"

namespace chartplan::check {

// Kinds that the cluster, or with none the given version of Kubernetes, will not serve when Helm comes to them.
void note_unserved_kinds(const Run& run, std::span<const Step> steps, plan::Draft& draft);

// The same in the stored manifest, which Helm has to read for an upgrade or an uninstall.
void note_unserved_old_kinds(const Run& run, plan::Draft& draft);

// Objects that are in the way, and whose they are.
void note_foreign_objects(const Run& run, std::span<const Step> steps, plan::Draft& draft);

}  // namespace chartplan::check
