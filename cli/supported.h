// What the library says that it supports, so that the command keeps no list of its own. The first call asks it.
#pragma once

#include <string>
#include <vector>

#include "cli/flags/flags.h"

namespace chartplan::cli {

// The bare majors and the whole versions, each oldest first, and then "auto".
std::vector<std::string> helm_version_names();

std::vector<std::string> fail_on_codes();

// What a field of a request can hold, such as `format` of `format`.
Flags::Choices choices_of(const char* request, const char* field);

}  // namespace chartplan::cli
