// Ctrl-C and SIGTERM. The first cancels the work, so that the command can clean up and say so. A second ends it at
// once.
#pragma once

#include <chartplan.h>

namespace chartplan::cli {

// The first call installs the handlers.
chartplan_cancellation* interrupt_cancellation();

// Throws if one came. It also ends a system call that waits on the thread that took it, with EINTR.
void check_interrupted();

}  // namespace chartplan::cli
