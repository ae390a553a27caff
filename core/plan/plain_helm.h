// Whether a revision that plain Helm made, and that so has no fingerprint, came from this chart and these values.
#pragma once

#include "core/plan/baseline.h"
#include "core/plan/objects.h"
#include "core/plan/situation.h"

namespace chartplan::plan {

// Of the root chart, which is all that Helm's record holds.
bool has_same_chart_and_values(const Situation& situation, const Revision& revision);

// Whether the subcharts can have rendered the stored objects. `rendered` has holes for their generated values.
bool has_same_subcharts(const Objects& stored, const Objects& rendered);

}  // namespace chartplan::plan
