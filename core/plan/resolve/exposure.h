// Finds what a plan had as sensitive and its apply has as public.
#pragma once

#include "core/plan/plan.h"
#include "core/plan/resolve/refusal.h"

namespace chartplan::plan {

// An unknown that `values` fills. Ask before rendering.
Breach find_unmarked_input(const Plan& planned, const Value& values);

Breach find_unmarked_field(const Change& planned, const Change& actual);
Breach find_unmarked_notes(const Plan& planned, const Plan& actual);

}  // namespace chartplan::plan
