// How an apply says that it would not keep to its plan.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/plan/plan.h"

namespace chartplan::resolve {

// What was planned is redacted. What an apply would do is a draft, so that it can be told by its real content.
using plan::Change;
using plan::Draft;
using plan::DraftChange;
using plan::Plan;

// A `refused` error, which is safe to show, or nothing if the plan holds.
using Breach = std::optional<Error>;

Error refusal(std::string_view cause, Location location = {});
Error refusal(const manifest::Identity& object, const std::string& pointer, std::string_view cause);

}  // namespace chartplan::resolve
