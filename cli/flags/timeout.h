// The value of a flag that says how long a server may stay silent.
#pragma once

#include <optional>

#include "cli/flags/flags.h"

namespace chartplan::cli {

// Takes whole seconds, or hours, minutes and seconds as Helm writes them, such as 1m30s.
Flags::Take take_timeout(std::optional<int>& seconds);

}  // namespace chartplan::cli
