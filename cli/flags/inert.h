// The flags that `helm template` shares with `helm install`, and that change nothing in what it prints. Scripts pass
// them all the same.
#pragma once

#include "cli/flags/flags.h"

namespace chartplan::cli {

void add_inert_flags(Flags& flags);

}  // namespace chartplan::cli
