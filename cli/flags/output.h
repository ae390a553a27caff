// The flags that say how a plan is printed, and what the exit status tells.
#pragma once

#include <string>

#include "cli/flags/flags.h"
#include "cli/library.h"

namespace chartplan::cli {

struct OutputFlags {
  std::string format = "text";
  std::string colour = "auto";
  bool detailed_exitcode = false;

  void add_to(Flags& flags);

  void print_plan(const Library& library, const char* plan) const;
  int exit_status(bool has_changes) const { return detailed_exitcode && has_changes ? exit_changes : exit_success; }
};

}  // namespace chartplan::cli
