// A plan as it is stored: docs/plan-format.md.
#pragma once

#include <string>
#include <string_view>

#include "core/plan/plan.h"
#include "core/release/stored_json.h"

namespace chartplan::plan {

// One line of valid UTF-8, with no line break after it. The same plan gives the same bytes.
std::string write_plan(const Plan& plan);
Value write_notice(const Notice& notice);
Notice read_notice(const release::StoredJson& json);

// Gives a plan that writes and reports as the original did. Members that a later minor version adds are skipped.
// Throws `invalid_request` if the text is not a plan, or is of a newer major version.
Plan read_plan(std::string_view json);

// Null if there is none.
Value write_signer(const Signer& signer);

}  // namespace chartplan::plan
