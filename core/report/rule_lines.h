// A role's rules as the permissions that it gains and loses, however its rules are ordered, split or merged.
#pragma once

#include <optional>
#include <vector>

#include "core/report/outline.h"

namespace chartplan::report {

bool is_role(const plan::Identity& identity);

// Lines such as "+ get, list on apps: deployments", for under a heading. `before` is nil for a new role.
// Unset if a rule is hidden in part, or is not what the API takes.
std::optional<std::vector<Line>> lines_of_rules(const Value& before, const Value& after);

}  // namespace chartplan::report
