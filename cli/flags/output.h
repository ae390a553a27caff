// The flags that say how a plan is printed, and what the exit status tells.
#pragma once

#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "cli/library.h"

namespace chartplan::cli {

struct OutputFlags {
  std::string format = "text";
  std::string detail = "normal";
  std::string colour = "auto";
  bool detailed_exitcode = false;
  std::vector<std::string> fail_on;  // a command that resolves passes these on, so that the library refuses

  void add_to(Flags& flags, const std::string& colour_names = "--colour,--color");

  void print_plan(const Library& library, const char* plan) const;
  // As one report, or as JSON with a plan on each line. There is a title for each.
  void print_plans(const Library& library, const std::vector<std::string>& plans,
                   const std::vector<std::string>& titles) const;

  // For a plan that was only printed. It says what --fail-on found in it.
  int exit_status(const Library& library, const char* plan, bool has_changes) const;
  // For one that the library has resolved, and so has held to --fail-on.
  int exit_status(bool has_changes) const { return detailed_exitcode && has_changes ? exit_changes : exit_success; }
};

}  // namespace chartplan::cli
