// Whether a revision that plain Helm made, and that so has no fingerprint, came from this chart and these values.
#pragma once

#include <set>
#include <string>

#include "core/installed/revision.h"
#include "core/manifest/object.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Of the root chart, which is all that Helm's record holds.
bool has_same_chart_and_values(const Situation& situation, const installed::Revision& revision);

// Such a number prints one way from a file and another from --set, and Helm's record does not say which it was.
bool has_large_number(const Value& values);

// The template files that cannot have rendered the stored objects. `rendered` has holes for their generated values.
std::set<std::string> contradicting_templates(const manifest::StoredObjects& stored, const manifest::Objects& rendered);

}  // namespace chartplan::planner
