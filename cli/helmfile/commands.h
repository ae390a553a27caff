// The commands under `chartplan helmfile`. Each is as those of command.h.
#pragma once

#include "cli/command.h"

namespace chartplan::cli {

int run_helmfile_build(Arguments arguments);
int run_helmfile_template(Arguments arguments);
int run_helmfile_plan(Arguments arguments);
int run_helmfile_apply(Arguments arguments);
int run_helmfile_destroy(Arguments arguments);

}  // namespace chartplan::cli
