// Ctrl-C and SIGTERM. The first cancels the work, so that the command can clean up and say so. A second ends it at
// once.
#pragma once

#include <chartplan.h>

namespace chartplan::cli {

// The first call installs the handlers.
const chartplan_cancellation* interrupt_cancellation();

// The signal that came, or 0. It also ends a system call that waits on the thread that took it, with EINTR.
int interrupt_signal();

// Throws if one came.
void check_interrupted();

}  // namespace chartplan::cli
