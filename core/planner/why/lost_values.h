// A value that the deployed chart used and the new one does not read, as when a setting is renamed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/notice.h"
#include "core/plan/plan.h"
#include "core/planner/situation.h"
#include "core/usage/unread.h"

namespace chartplan::planner {

// The old chart cannot be rendered again, so this goes by what the deployed revision tells. There must be one.
bool had_an_effect(const Situation& situation, const chart::Path& leaf);

bool is_under_any(const chart::Path& path, std::span<const std::string> pointers);

// Unset if no part of the value had an effect.
std::optional<Notice> lost_value_risk(const Situation& situation, const usage::Unread& value, const plan::Draft& draft);

}  // namespace chartplan::planner
