// Ends the process without freeing a chart piece by piece, which takes a twentieth of a plan's time.
#pragma once

#include <cstdlib>

namespace chartplan::cli {

// Nothing that the command prints is buffered. A sanitizer has to see everything freed, so there this only returns.
inline int exit_at_once(int status) {
#ifndef CHARTPLAN_SANITIZED
  std::_Exit(status);
#endif
  return status;
}

}  // namespace chartplan::cli
