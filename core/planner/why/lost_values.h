// A value that the deployed chart used and the new one does not read, as when a setting is renamed.
#pragma once

#include <optional>

#include "core/base/notice.h"
#include "core/plan/plan.h"
#include "core/planner/situation.h"
#include "core/usage/unread.h"

namespace chartplan::planner {

// The old chart cannot be rendered again, so this goes by what the deployed revision tells. Unset if that is too
// little.
std::optional<Notice> lost_value_risk(const Situation& situation, const usage::Unread& value, const plan::Draft& draft);

}  // namespace chartplan::planner
