// The flags that `helm template` shares with `helm install`, and that change nothing in what it prints. Scripts pass
// them all the same.
#pragma once

#include "cli/flags/flags.h"

namespace chartplan::cli {

struct InertFlags {
  bool names_a_context = false;  // Helm would take its default namespace from there

  void add_to(Flags& flags);
};

}  // namespace chartplan::cli
