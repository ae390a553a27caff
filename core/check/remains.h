// Credentials and permissions that have left the chart and stayed in the cluster. Every plan tells of them while they
// are there, since nothing else will.
#pragma once

#include "core/check/run.h"
#include "core/plan/plan.h"

namespace chartplan::check {

// It reads nothing that the comparison has not read.
void note_remains(const Run& run, plan::Draft& draft);

}  // namespace chartplan::check
