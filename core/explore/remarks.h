// The sentences that an exploration adds to a plan: what it took for granted, and what looks like a mistake.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/explore/explore.h"
#include "core/explore/findings.h"
#include "core/template/execution.h"

namespace chartplan::explore {

// One for each unknown input that may hold text.
std::vector<Assumption> assumptions_on_inputs(const Value& values);

// Set if an unknown annotation could make an object a hook, or another hook than it is taken for.
std::optional<Assumption> assumption_on_hooks(const std::vector<Object>& objects);

Notice unlisted_warning(const Unlisted& unlisted);

// Numbers from values files are floats, so a template prints a million as 1e+06.
std::optional<Notice> exponent_warning(const std::string& source, const Value& text);

}  // namespace chartplan::explore
