// Whether a revision that plain Helm made, and that so has no fingerprint, came from this chart and these values.
#pragma once

#include <cstdint>

#include "core/installed/revision.h"
#include "core/manifest/object.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Of the root chart, which is all that Helm's record holds.
bool has_same_chart_and_values(const Situation& situation, const installed::Revision& revision);

// Such a number prints one way from a file and another from --set, and Helm's record does not say which it was.
bool has_large_number(const Value& values);

enum class Templates : std::uint8_t { of_subcharts, all };

// Whether those templates can have rendered the stored objects. `rendered` has holes for their generated values.
bool can_have_rendered(Templates templates, const manifest::StoredObjects& stored, const manifest::Objects& rendered);

}  // namespace chartplan::planner
