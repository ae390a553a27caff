// Describes the unknowns among a request's values for its plan, and puts them back once they have been filled in.
#pragma once

#include <vector>

#include "core/plan/plan.h"
#include "core/value/value.h"

namespace chartplan::planner {

// It leaves out an unknown that no type describes or that has no one place, such as a whole document.
std::vector<plan::UnknownInput> unknown_inputs_in(const Value& values);

// A copy of `values` with the plan's unknown inputs in place of what fills them.
Value with_unknown_inputs(const Value& values, const plan::Plan& plan);

}  // namespace chartplan::planner
