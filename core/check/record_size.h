// Helm keeps each revision in one Secret or ConfigMap, which holds at most 1 MiB.
#pragma once

#include "core/check/run.h"
#include "core/plan/plan.h"

namespace chartplan::check {

// The size can only be estimated, so a record that is close to the limit gets a warning and no blocker.
void note_record_size(const Run& run, plan::Draft& draft);

}  // namespace chartplan::check
