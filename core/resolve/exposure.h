// Finds what a plan had as sensitive and its apply has as public.
#pragma once

#include "core/plan/plan.h"
#include "core/resolve/refusal.h"

namespace chartplan::resolve {

// An unknown that `values` fills. Ask before rendering.
Breach find_unmarked_input(const Plan& planned, const Value& values);

Breach find_unmarked_field(const Change& planned, const DraftChange& actual);
Breach find_unmarked_notes(const Plan& planned, const Draft& actual);

}  // namespace chartplan::resolve
