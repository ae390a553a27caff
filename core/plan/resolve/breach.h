// Holds an apply to its plan: the same chart and revision, every known field the same, and no change that the plan did
// not list.
#pragma once

#include <optional>

#include "core/base/error.h"
#include "core/plan/plan.h"

namespace chartplan::plan {

// Each gives the first breach as a `refused` error, which is safe to show.

// Of the release, its revision, the chart and the ignore rules, so `actual` can be a heading().
std::optional<Error> find_stale(const Plan& planned, const Plan& actual);

// An unknown that the plan had as sensitive, and that `values` fills with a public value. Ask before rendering.
std::optional<Error> find_unmarked_input(const Plan& planned, const Value& values);

// Of all the rest. `actual` has no holes, and its secrets are real.
std::optional<Error> find_breach(const Plan& planned, const Plan& actual);

}  // namespace chartplan::plan
