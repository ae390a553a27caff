// The commands under `chartplan helmfile`. Each is as those of command.h.
#pragma once

#include "cli/command.h"

namespace chartplan::cli {

int run_helmfile_build(Arguments arguments);

}  // namespace chartplan::cli
