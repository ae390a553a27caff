// How an apply says that it would not keep to its plan.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/plan/plan.h"

namespace chartplan::plan {

// A `refused` error, which is safe to show, or nothing if the plan holds.
using Breach = std::optional<Error>;

Error refusal(std::string_view cause, Location location = {});
Error refusal(const Change& change, const std::string& pointer, std::string_view cause);

}  // namespace chartplan::plan
