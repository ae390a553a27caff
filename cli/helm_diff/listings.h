// The outputs of helm-diff that scripts parse, made from a plan. Each has an entry for every object or hook that
// changes.
#pragma once

#include <string>

#include "cli/library.h"

namespace chartplan::cli::helm_diff {

// A member that a change of the plan has, as true, if its content was taken out.
constexpr const char* suppressed = "suppressed";

std::string simple_listing(const Json& plan);
std::string json_listing(const Json& plan);
std::string structured_listing(const Json& plan);

}  // namespace chartplan::cli::helm_diff
